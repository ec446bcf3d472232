// Turns the app's data into screens. A screen has its elements, what is read aloud of it, whether any of that is a
// draft, and the two buttons at its foot, each as a label and an action. Users' words enter only as text nodes.

export const DRAFT_WARNING = "The computer's draft: it may be wrong.";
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
const wayOut = (data) => data.isHandedOver && element("a", { className: "way-out", href: "/_take-back" }, "For the caregiver");
const toTheDiary = (actions) => ["← Back to my diary", () => actions.go({ view: "visit" })];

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
    occasion.draft && line("mark", "Draft"),
  );
}

export function visit(data, place, actions) {
  if (!data.visit) {
    const text = "There are no days to look back on yet.";
    return { elements: [heading(text), wayOut(data)], spoken: [text] };
  }
  const { occasions } = data.visit;
  const goTo = (at, hasWords = false) => () => {
    const step = at < 0 ? "start" : (occasions[at]?.id ?? "end");
    actions.go({ step, at, hasWords, visited: data.visit.day });
  };
  const step = place.visited === data.visit.day ? place.step : "start";
  if (step === "start") return { ...opening(data), next: ["Start →", goTo(0)] };
  const found = occasions.findIndex((own) => own.id === step);
  // If the occasion has gone, the one after it takes its place.
  const at = step === "end" ? occasions.length : found < 0 ? Math.min(place.at, occasions.length) : found;
  const back = ["← Back", goTo(at - 1, true)];
  if (at === occasions.length) return { ...ending(data), back, next: ["See it again", goTo(-1), "gently"] };
  const own = occasions[at];
  const waits = own.pictures.length > 0 && Boolean(own.caption || own.note) && !(found === at && place.hasWords);
  const onwards = [at + 1 < occasions.length ? "Next →" : "Finish", goTo(at + 1)];
  return { ...occasion(data, at, waits, actions), back, next: waits ? ["Show the words", goTo(at, true)] : onwards };
}

function opening(data) {
  const { ago, date, pictures, occasions } = data.visit;
  const lack = data.lacksYesterday && "There is nothing from yesterday here yet. This is the latest day in my diary.";
  const count = `${occasions.length} ${occasions.length > 1 ? "moments" : "moment"} to look back on`;
  const [title, under] = ["Yesterday", "Today"].includes(ago) ? [ago, date] : [date, ago];
  return {
    elements: [line("kindly", lack), heading(title), line("", under), stage(pictures), line("quiet", count), wayOut(data)],
    spoken: [data.todayInWords, lack, `${ago}: ${date}`, count],
  };
}

function occasion(data, at, waits, actions) {
  const { occasions } = data.visit;
  const own = occasions[at];
  const isNear = ["Yesterday", "Today"].includes(own.ago) && own.part !== "Night";
  const day = own.ago === "Today" ? "This" : "Yesterday";
  const title = isNear ? `${day} ${own.part.toLowerCase()}` : own.date;
  const when = own.comesBack ? `A special moment from ${own.ago.toLowerCase()}` : isNear ? own.time : `${own.ago}, ${own.time}`;
  const count = `${at + 1} of ${occasions.length}`;
  const isRemembered = data.remembered.includes(own.id);
  const remember = () => actions.remember(own.id, isRemembered ? "" : waits || !(own.caption || own.note) ? "photos" : "words");
  const remembering = element("button", { id: "remember", onclick: remember }, `${isRemembered ? "♥" : "♡"} I remember this`);
  remembering.setAttribute("aria-pressed", isRemembered);
  const playing = element("button", { id: "play", onclick: () => actions.play(own) }, "Play the photos");
  const watching = element("button", { id: "watch", onclick: () => actions.watch(own.clips) }, "Play the video");
  const hearing = element("button", { id: "hear", onclick: () => actions.hear(own.spokenNotes) }, "Hear the spoken note");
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
  const { ago, date, occasions } = data.visit;
  const title = { Yesterday: "That was yesterday", Today: "That is today so far" }[ago] ?? `That was ${date}`;
  const pictures = occasions.flatMap((own) => (own.comesBack ? [] : own.pictures.slice(0, 1)));
  const end = "That is the end.";
  const album = box("album", ...pictures.map((picture) => image(picture)));
  return { elements: [heading(title), line("caption", end), album, wayOut(data)], spoken: [title, end] };
}

export function days(data, place, actions) {
  const choices = data.days.map(({ day, date, ago, pictures }) => {
    const onclick = () => actions.go({ view: "visit", day, step: "start" });
    const photos = pictures.map(({ url }) => image({ url, alt: "" }));
    return element("button", { onclick }, ...photos, date, element("span", { className: "quiet" }, ago));
  });
  const earlier = ["Earlier days", () => actions.go({ before: data.days.at(-1).day })];
  return {
    elements: [heading("Which day?"), choices.length ? box("choices", ...choices) : line("", "There are no days here yet.")],
    spoken: ["Which day?"],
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
  return { elements: [heading("People"), box("choices", ...choices)], spoken: ["People"], back: toTheDiary(actions) };
}

export function person(data, place, actions) {
  const back = toTheDiary(actions);
  if (!data.person) return { elements: [heading("This person is not in the diary.")], back };
  const { name, relation, portrait } = data.person;
  const [last, ...earlier] = data.times;
  const none = !last && "The diary has no times together to show yet.";
  return {
    elements: [
      portrait && image({ url: portrait, alt: `The face of ${name}` }, "portrait"),
      heading(name),
      line("caption", relation),
      line("quiet", none),
      ...(last ? [element("h2", {}, "The last time together"), card(last)] : []),
      ...(earlier.length ? [element("h2", {}, "Earlier times"), ...earlier.map(card)] : []),
    ],
    spoken: [name, relation, none, last?.draft && DRAFT_WARNING, last && `The last time together: ${last.date}`, last?.caption],
    isDraft: data.times.some((own) => own.draft),
    back,
  };
}

// The question box itself is in the page, so that nothing redraws it while someone types.
export function found(data, place, actions) {
  return { elements: [], spoken: ["Ask about my days"], back: toTheDiary(actions) };
}

export function waiting() {
  const texts = ["Your diary is resting for a moment", "Nothing is lost. It will come back here by itself."];
  return { elements: [heading(texts[0]), line("", texts[1]), line("quiet", "If it takes long, ask someone to start Lifelog on the computer.")], spoken: texts };
}
