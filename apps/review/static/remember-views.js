// Turns the app's data into screens. A screen has its elements, what is read aloud of it, whether any of that is a
// draft, and the two buttons at its foot, each as a label and an action. Users' words enter only as text nodes.

export const DRAFT_WARNING = tr("The computer's draft: it may be wrong.");
const FRAMES_OF_A_CLIP = 6; // So few photos show nothing that their video does not.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const heading = (text) => element("h1", { tabIndex: -1, dir: "auto" }, text);
const line = (className, text) => text && element("p", { className, dir: "auto" }, text);
const box = (className, ...children) => element("div", { className }, ...children);
const image = ({ url, alt }, className = "") => element("img", { src: url, alt, className });
const wayOut = (data) => data.isHandedOver && element("a", { className: "way-out", href: "/_take-back" }, tr("For the caregiver"));
const toTheDiary = (actions) => [tr("← Back to my diary"), () => actions.go({ view: "visit" })];

export function stage(pictures) {
  const frames = pictures.map((picture) => {
    const photo = image(picture);
    photo.onload = () => photo.style.setProperty("--shape", photo.naturalWidth / photo.naturalHeight);
    return box("frame", photo);
  });
  return frames.length > 0 && box("stage", ...frames);
}

export function screenFor(video) {
  return box("stage", box("frame", video));
}

export function card(occasion) {
  const photos = occasion.pictures.map((picture) => image(picture));
  return box(
    "card",
    element("h2", {}, `${occasion.date}, ${occasion.time}`),
    photos.length > 0 && box("strip", ...photos),
    line("caption", occasion.caption),
    occasion.draft && line("mark", tr("Draft")),
  );
}

export function visit(data, place, actions) {
  if (!data.visit) {
    const text = tr("There are no days to look back on yet.");
    return { elements: [heading(text), wayOut(data)], spoken: [text] };
  }
  const { occasions } = data.visit;
  const goTo = (at, hasWords = false) => () => {
    const step = at < 0 ? "start" : (occasions[at]?.id ?? "end");
    actions.go({ step, at, hasWords, visited: data.visit.day });
  };
  const step = place.visited === data.visit.day ? place.step : "start";
  if (step === "start") return { ...opening(data), next: [tr("Start →"), goTo(0)] };
  const found = occasions.findIndex((own) => own.id === step);
  // If the occasion has gone, the one after it takes its place.
  const at = step === "end" ? occasions.length : found < 0 ? Math.min(place.at, occasions.length) : found;
  const back = [tr("← Back"), goTo(at - 1, true)];
  if (at === occasions.length) return { ...ending(data), back, next: [tr("See it again"), goTo(-1), "gently"] };
  const own = occasions[at];
  const waits = own.pictures.length > 0 && Boolean(own.caption || own.note) && !(found === at && place.hasWords);
  const onwards = [at + 1 < occasions.length ? tr("Next →") : tr("Finish"), goTo(at + 1)];
  return { ...occasion(data, at, waits, actions), back, next: waits ? [tr("Show the words"), goTo(at, true)] : onwards };
}

function opening(data) {
  const { ago, daysAgo, date, pictures, occasions } = data.visit;
  const lack = data.lacksYesterday && tr("There is nothing from yesterday here yet. This is the latest day in my diary.");
  const count = trn("{count} moment to look back on", "{count} moments to look back on", occasions.length);
  const [title, under] = [0, 1].includes(daysAgo) ? [ago, date] : [date, ago];
  return {
    elements: [line("kindly", lack), heading(title), line("", under), stage(pictures), line("quiet", count), wayOut(data)],
    spoken: [data.todayInWords, lack, `${ago}: ${date}`, count],
  };
}

function occasion(data, at, waits, actions) {
  const { occasions } = data.visit;
  const own = occasions[at];
  const title = own.nearTitle ?? own.date;
  const when = own.comesBack ? own.asSpecial : own.nearTitle ? own.time : `${own.ago}, ${own.time}`;
  const count = tr("{number} of {total}", { number: at + 1, total: occasions.length });
  const isRemembered = data.remembered.includes(own.id);
  const remember = () => actions.remember(own.id, isRemembered ? "" : waits || !(own.caption || own.note) ? "photos" : "words");
  const remembering = element("button", { id: "remember", onclick: remember }, isRemembered ? "♥ " : "♡ ", tr("I remember this"));
  remembering.setAttribute("aria-pressed", isRemembered);
  const playing = element("button", { id: "play", onclick: () => actions.play(own) }, tr("Play the photos"));
  const watching = element("button", { id: "watch", onclick: () => actions.watch(own.clips) }, tr("Play the video"));
  const hearing = element("button", { id: "hear", onclick: () => actions.hear(own.spokenNotes) }, tr("Hear the spoken note"));
  const extras = [
    own.clips.length > 0 && watching,
    own.sequence.length > (own.clips.length ? FRAMES_OF_A_CLIP : 1) && playing,
    own.spokenNotes.length > 0 && !waits && hearing,
    data.offersRemembering && remembering,
  ];
  const words = waits ? [] : [own.caption, own.note];
  const isDraft = own.draft && !waits;
  const told = [isDraft && DRAFT_WARNING, ...words];
  return {
    elements: [
      heading(title),
      element("p", { className: own.comesBack ? "kindly" : "quiet" }, element("span", { className: "count" }, count), ` · ${when}`),
      stage(own.pictures),
      element("div", { className: "words", tabIndex: -1 }, line("caption", words[0]), line("note", words[1])),
      box("extras", ...extras),
    ],
    spoken: [count, `${title}, ${when}`, ...told],
    words: told,
    isDraft,
    occasion: own.id,
  };
}

function ending(data) {
  const { daysAgo, dateInSentence: date, occasions } = data.visit;
  const title = [tr("That is today so far"), tr("That was yesterday")][daysAgo] ?? tr("That was {date}", { date });
  const pictures = occasions.flatMap((own) => (own.comesBack ? [] : own.pictures.slice(0, 1)));
  const end = tr("That is the end.");
  const album = box("album", ...pictures.map((picture) => image(picture)));
  return { elements: [heading(title), line("caption", end), album, wayOut(data)], spoken: [title, end] };
}

export function days(data, place, actions) {
  const choices = data.days.map(({ day, date, ago, pictures }) => {
    const onclick = () => actions.go({ view: "visit", day, step: "start" });
    const photos = pictures.map(({ url }) => image({ url, alt: "" }));
    return element("button", { onclick }, ...photos, date, element("span", { className: "quiet" }, ago));
  });
  const earlier = [tr("Earlier days"), () => actions.go({ before: data.days.at(-1).day })];
  return {
    elements: [heading(tr("Which day?")), choices.length ? box("choices", ...choices) : line("", tr("There are no days here yet."))],
    spoken: [tr("Which day?")],
    back: toTheDiary(actions),
    next: data.hasMore && earlier,
  };
}

export function people(data, place, actions) {
  const choices = data.people.map(({ id, name, relation, portrait }) => {
    const onclick = () => actions.go({ view: "person", person: id });
    const face = portrait && image({ url: portrait, alt: "" }, "portrait");
    return element("button", { onclick }, face, name, element("span", { className: "quiet" }, relation));
  });
  return { elements: [heading(tr("People")), box("choices", ...choices)], spoken: [tr("People")], back: toTheDiary(actions) };
}

export function person(data, place, actions) {
  const back = toTheDiary(actions);
  if (!data.person) return { elements: [heading(tr("This person is not in the diary."))], back };
  const { name, relation, portrait } = data.person;
  const [last, ...earlier] = data.times;
  const none = !last && tr("The diary has no times together to show yet.");
  return {
    elements: [
      portrait && image({ url: portrait, alt: tr("The face of {name}", { name }) }, "portrait"),
      heading(name),
      line("caption", relation),
      line("quiet", none),
      ...(last ? [element("h2", {}, tr("The last time together")), card(last)] : []),
      ...(earlier.length ? [element("h2", {}, tr("Earlier times")), ...earlier.map(card)] : []),
    ],
    spoken: [name, relation, none, last?.draft && DRAFT_WARNING, last && tr("The last time together: {date}", { date: last.date }), last?.caption],
    isDraft: data.times.some((own) => own.draft),
    back,
  };
}

// The question box itself is in the page, so that nothing redraws it while someone types.
export function found(data, place, actions) {
  return { elements: [], spoken: [tr("Ask about my days")], back: toTheDiary(actions) };
}

export function waiting() {
  const texts = [tr("Your diary is resting for a moment"), tr("Nothing is lost. It will come back here by itself.")];
  return { elements: [heading(texts[0]), line("", texts[1]), line("quiet", tr("If it takes long, ask someone to start Lifelog on the computer."))], spoken: texts };
}
