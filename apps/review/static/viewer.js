// One event at a time. Its words stay hidden until they are asked for, so that the wearer can try to remember first.

const MS_A_PHOTO = 2500;

export default function ({ data, parentElement, setTriggerValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const view = (find(".viewer").view ??= {});
  const { events } = data;

  function draw() {
    const index = Math.max(events.findIndex((event) => event.id === view.id), 0);
    const event = events[index];
    if (view.shown !== event?.id) {
      clearTimeout(view.timer);
      Object.assign(view, { shown: event?.id, revealed: false, frame: null });
    }
    const photo = event?.sequence[view.frame] ?? event?.picture;
    find("h1").textContent = data.day;
    find(".when").textContent = event?.when ?? "There are no photos to show for this day.";
    find("img").hidden = !event;
    if (photo && find("img").getAttribute("src") !== photo) find("img").src = photo;
    find(".reveal").hidden = view.revealed || !event?.words;
    find(".reveal").onclick = () => set({ revealed: true });
    find(".caption").textContent = view.revealed ? event.words : "";
    find(".draft").hidden = !(view.revealed && event.draft);
    find(".play").textContent = view.frame === null ? "Play the photos" : "Stop";
    find(".play").disabled = !(event?.sequence.length > 1);
    find(".play").onclick = () => play(view.frame === null ? 0 : null, event.sequence.length);
    link(".back", events[index - 1], "← Back", data.earlier, "← Earlier day");
    link(".next", events[index + 1], "Next →", data.later, "Later day →");
  }

  function link(selector, event, eventLabel, day, dayLabel) {
    find(selector).textContent = event || !day ? eventLabel : dayLabel;
    find(selector).disabled = !event && !day;
    find(selector).onclick = () => (event ? set({ id: event.id }) : setTriggerValue("day", day));
  }

  function play(frame, length) {
    clearTimeout(view.timer);
    set({ frame: frame !== null && frame < length ? frame : null });
    if (view.frame !== null) view.timer = setTimeout(() => play(frame + 1, length), MS_A_PHOTO);
  }

  function set(change) {
    Object.assign(view, change);
    view.draw();
  }

  view.draw = draw;
  draw();
}
