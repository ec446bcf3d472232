// A month of days, each marked by whether it needs review. The arrows skip months without photos.

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const days = Object.keys(data.toCheck).sort();
  const months = [...new Set(days.map((day) => day.slice(0, 7)))];
  // `firstWeekday` counts from Monday, and so does January 2024.
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    new Date(2024, 0, 1 + data.firstWeekday + index).toLocaleDateString(locale, { weekday: "narrow" }),
  );

  function cell(day, number) {
    const left = data.toCheck[day];
    if (left === undefined) return element("span", number);
    const button = element("button", left ? number : `${number}✓`);
    button.className = left ? "waiting" : "done";
    const state = left ? trn("{count} to check", "{count} to check", left) : tr("checked");
    button.ariaLabel = `${day}: ${state}`;
    button.ariaCurrent = day === data.day ? "date" : null;
    button.onclick = () => setTriggerValue("day", day);
    return button;
  }

  function show(month) {
    const first = new Date(`${month}-01T12:00`);
    const length = new Date(first.getFullYear(), first.getMonth() + 1, 0).getDate();
    find(".month").textContent = first.toLocaleDateString(locale, { month: "long", year: "numeric" });
    find(".days").replaceChildren(
      ...weekdays.map((weekday) => element("span", weekday)),
      ...Array.from({ length: (first.getDay() + 13 - data.firstWeekday) % 7 }, () => element("span", "")),
      ...Array.from({ length }, (_, index) => cell(`${month}-${String(index + 1).padStart(2, "0")}`, index + 1)),
    );
    const elsewhere = days.filter((day) => data.toCheck[day] && !day.startsWith(month)).length;
    find(".elsewhere").textContent = elsewhere ? trn("{count} more in other months", "{count} more in other months", elsewhere) : "";
    for (const [selector, step] of [[".earlier", -1], [".later", 1]]) {
      const other = months[months.indexOf(month) + step];
      Object.assign(find(selector), { disabled: !other, onclick: () => show(other) });
    }
  }

  show(data.day.slice(0, 7));
}
