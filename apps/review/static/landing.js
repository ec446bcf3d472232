// Scrolls to an event's card and marks it for a moment, once for each time that it was asked for.

const SETTLING_MS = 3000;
const GIVE_UP_MS = 30000;
const TAKING_OVER = ["wheel", "touchstart", "pointerdown", "keydown"];

export default function ({ data }) {
  if (!data || window.lifelogLanding === data.visit) return;
  window.lifelogLanding = data.visit;
  const person = new AbortController();
  for (const kind of TAKING_OVER) addEventListener(kind, () => person.abort(), { capture: true, signal: person.signal });
  let until = performance.now() + GIVE_UP_MS;
  let marked = null;
  let height = 0;

  // The cards above it go on growing as their boxes are drawn, so it is held in view until they have settled.
  function follow() {
    if (person.signal.aborted || performance.now() > until) return person.abort();
    const card = document.querySelector(`.st-key-event-${data.event}`);
    if (card) {
      const page = card.closest('[data-testid="stMainBlockContainer"]');
      if (card !== marked || page.offsetHeight !== height) until = performance.now() + SETTLING_MS;
      if (card !== marked) {
        const ring = { boxShadow: "0 0 0 6px #1d4e79" };
        card.animate([ring, { ...ring, offset: 0.8 }, { boxShadow: "0 0 0 6px transparent" }], 5000);
      }
      [marked, height] = [card, page.offsetHeight];
      card.scrollIntoView({ block: "start" });
    }
    requestAnimationFrame(follow);
  }

  follow();
}
