// The page that sends photos: what is chosen, how far it has come, and what came of each file.

import { Refusal, Transfer, pause } from "./send-transfer.js";

const MS_BETWEEN_ASKING = 1500;
const MOST_ASKED = 1000; // Files in one request.
const MOST_NAMED = 200;
const STORED = "lifelog-sending";
const HEADINGS = {
  added: tr("Added to the diary"),
  known: tr("Already in the diary"),
  asked: tr("Waiting for an answer on the computer"),
  "left out": tr("Left out"),
  unusable: tr("Could not be used"),
  unsent: tr("Not sent"),
};
const EXPLANATIONS = {
  asked: tr("The diary has a question about when these were taken. It is under Add photos."),
  "left out": tr("The diary has these in another form, or does not take them."),
  unsent: tr("Choose them again, and sending goes on from where it stopped."),
};

const ids = ["choose", "files", "status", "progress", "trouble", "stop", "outcomes"];
const page = Object.fromEntries(ids.map((id) => [id, document.getElementById(id)]));
const [chunkBytes, largestFile] = [page.files.dataset.chunkBytes, page.files.dataset.largestFile].map(Number);

// Each has a name and an outcome. Once it has arrived, it has what the computer knows it by, as `described`.
let entries = JSON.parse(localStorage.getItem(STORED) ?? "[]");
let running = new AbortController();
let wakeLock = null;

const having = (outcome) => entries.filter((entry) => entry.outcome === outcome);
const whatHasArrived = () => trn("The computer has {count} file.", "The computer has {count} files.", having("arrived").length);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// A screen reader reads these out whenever they are set.
function tell(where, text) {
  if (where.textContent !== text) where.textContent = text;
}

// So that a page that is reloaded, or that the phone has put away, can still say what came of the files.
function store() {
  localStorage.setItem(STORED, JSON.stringify(entries));
}

function showOutcomes() {
  const groups = Object.entries(HEADINGS).filter(([outcome]) => having(outcome).length);
  page.outcomes.replaceChildren(
    ...groups.map(([outcome, heading]) => {
      const own = having(outcome);
      const lines = own.slice(0, MOST_NAMED).map(({ name, cause }) => element("li", element("bdi", name), cause ? `: ${cause}.` : ""));
      if (own.length > MOST_NAMED) lines.push(element("li", trn("and {count} file more", "and {count} files more", own.length - MOST_NAMED)));
      const explanation = outcome in EXPLANATIONS ? [element("p", EXPLANATIONS[outcome])] : [];
      const group = element("details", element("summary", `${heading}: ${asNumber(own.length)}`), ...explanation, element("ul", ...lines));
      group.open = outcome !== "added" && outcome !== "known";
      return group;
    }),
  );
}

// A phone whose screen goes off stops sending, until it is woken.
async function keepAwake() {
  await wakeLock?.release();
  wakeLock = page.stop.hidden ? null : await navigator.wakeLock?.request("screen").catch(() => null);
}

function showSending(isSending) {
  const hadFocus = [page.choose, page.stop].includes(document.activeElement);
  page.choose.hidden = isSending;
  page.stop.hidden = page.progress.hidden = !isSending;
  if (hadFocus) (isSending ? page.stop : page.choose).focus();
  keepAwake();
}

async function sendAll(transfer, files) {
  const own = files.map(({ name }) => ({ name, outcome: "unsent" }));
  const sizes = files.map(({ size }) => (size > largestFile ? 0 : size));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  // Files that the computer is still adding stay on the page, unless they have been chosen again.
  const chosen = new Set(files.map(({ name, size }) => `${size} ${name}`));
  const earlier = having("arrived").filter(({ name, described }) => !chosen.has(`${described.size} ${name}`));
  tell(page.status, tr("Starting…"));
  await transfer.ask("begin", JSON.stringify({ files: files.length, size: total }));
  entries = [...earlier, ...own];
  store();
  const seen = new Set();
  let done = 0;
  for (const [index, file] of files.entries()) {
    tell(page.status, tr("Sending {number} of {total}. Keep this page open.", { number: index + 1, total: files.length }));
    try {
      if (file.size > largestFile) throw new Refusal(tr("it is over the limit of {size} GB", { size: largestFile / 1e9 }), false);
      const described = await transfer.describe(file);
      await transfer.send(file, described, (bytes) => (page.progress.value = (done + bytes) / total));
      Object.assign(own[index], { described, outcome: seen.has(JSON.stringify(described)) ? "known" : "arrived" });
      seen.add(JSON.stringify(described));
    } catch (error) {
      if (!(error instanceof Refusal) || error.endsAll) throw error;
      Object.assign(own[index], { outcome: "unusable", cause: error.message });
    }
    done += sizes[index];
    page.progress.value = done / (total || 1);
    store();
  }
}

async function awaitOutcomes(transfer) {
  while (having("arrived").length) {
    const asked = having("arrived").slice(0, MOST_ASKED);
    const { outcomes, isHeldUp } = await transfer.ask("end", JSON.stringify({ files: asked.map((entry) => entry.described) }));
    // The computer keeps a receipt for a week, and then knows nothing of the file.
    for (const [index, outcome] of outcomes.entries()) Object.assign(asked[index], outcome ?? { outcome: "forgotten" });
    if (outcomes.some((own) => own?.outcome !== "arrived")) showOutcomes();
    if (!outcomes.some((own) => own?.outcome === "arrived")) continue;
    const next = isHeldUp ? tr("It cannot add them yet: Add photos, on the computer, says why.") : tr("It is adding them to the diary.");
    tell(page.status, [whatHasArrived(), next, tr("You can close this page.")].join(" "));
    await pause(MS_BETWEEN_ASKING);
  }
}

// Runs one step in place of any other, and says whether it may be followed by the next.
async function attempt(step, kept = "") {
  running.abort();
  const own = (running = new AbortController());
  try {
    await step(new Transfer(chunkBytes, own.signal, (text) => tell(page.trouble, text || kept)));
  } catch (error) {
    if (error instanceof Refusal) tell(page.trouble, error.message);
    else if (own.signal.aborted) running === own && tell(page.trouble, "");
    else throw error;
  }
  return running === own;
}

async function conclude() {
  showOutcomes();
  tell(page.status, having("arrived").length ? whatHasArrived() : "");
  if (!(await attempt(awaitOutcomes, page.trouble.textContent)) || having("arrived").length) return;
  const isEmpty = !page.outcomes.children.length;
  tell(page.status, isEmpty ? "" : having("unsent").length ? tr("Sending stopped before the end.") : tr("Finished."));
  localStorage.removeItem(STORED);
}

page.choose.onclick = () => page.files.click();
page.stop.onclick = () => running.abort();
page.files.onchange = async () => {
  const files = [...page.files.files];
  page.files.value = ""; // Or choosing the same files again would not count as a change.
  if (!files.length) return;
  page.outcomes.replaceChildren();
  page.progress.value = 0;
  entries = having("arrived");
  tell(page.trouble, "");
  showSending(true);
  if (!(await attempt((transfer) => sendAll(transfer, files)))) return;
  showSending(false);
  await conclude();
};
document.onvisibilitychange = () => document.hidden || keepAwake();

if (isSecureContext) conclude();
else {
  page.choose.hidden = true;
  tell(page.trouble, tr("Photos can be sent only from a paired device. Pair this one under Add photos, on the computer."));
}
