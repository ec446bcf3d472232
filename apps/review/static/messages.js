// The server puts this above each script, with `locale` and that script's `messages` from the catalogues (_static.py).
// Babel finds a message only in a call that is outside template literals and other messages' values.

const asNumber = (value) => value.toLocaleString(locale);

function filledIn(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => (typeof values[name] === "number" ? asNumber(values[name]) : values[name]));
}

function tr(message, values = {}) {
  return filledIn(messages[message] ?? message, values);
}

function trn(one, many, count, values = {}) {
  const forms = messages[one] ?? { one, other: many };
  return filledIn(forms[new Intl.PluralRules(locale).select(count)] ?? forms.other ?? many, { count, ...values });
}
