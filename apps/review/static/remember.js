// The wearer's page: keeps its place, keeps up with the diary, and outlasts the app's stopping.

import { hasMicrophone, record } from "./remember-microphone.js";
import * as views from "./remember-views.js";
import { hasVoice, hush, speak } from "./remember-voice.js";

const MS_BETWEEN_READS = 4000; // A page that is left open must soon drop what has since been made private.
const MS_FOR_A_READ = 20_000;
const MS_A_PHOTO = 2500;
const MS_PLACE_IS_KEPT = 3_600_000; // Someone who opens the page again much later expects its start.
const TEXT_SIZES = [1, 1.25, 1.6];
const SIZE_LABELS = [tr("Text size: usual"), tr("Text size: larger"), tr("Text size: largest")];
const START = { view: "visit", step: "start" };

const find = (selector) => document.querySelector(selector);
const handovers = new BroadcastChannel("handed-over");
const choices = stored("choices") ?? { size: 0, sound: false };
let place = placeInAddress() ?? (Date.now() - stored("place")?.reached < MS_PLACE_IS_KEPT ? stored("place") : START);
let data; // What the app last gave for `dataFor`, or null while it cannot be reached.
let dataFor;
let screen = {};
let reply = null; // To the question in the box.
let [reads, questions] = [0, 0]; // These tell a late response from the one that is wanted.
let taps = 0; // Those that are waiting for the app. A routine read must not overtake theirs.
let player, listening;
let playing; // The clip or the spoken note that can be heard.

// A browser may refuse to store anything, and the page must work without.
function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`remember-${name}`));
  } catch {
    return null;
  }
}

function store(name, value) {
  try {
    localStorage.setItem(`remember-${name}`, JSON.stringify(value));
  } catch {}
}

function placeInAddress() {
  const { day, person } = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, "", location.pathname);
  const start = { ...START, reached: Date.now() };
  if (/^\d{1,15}$/.test(person)) return { ...start, view: "person", person };
  return /^\d{4}-\d\d-\d\d$/.test(day) ? { ...start, day } : null;
}

async function call(path, options) {
  const response = await fetch(`/_remember/${path}`, options);
  if (response.status === 401) location.reload(); // The device has been revoked, and the gate's page says what to do.
  if (!response.ok) throw Object.assign(new Error((await response.json()).error), { isRefusal: response.status === 400 });
  return response.json();
}

const post = (path, content) => call(path, { method: "POST", body: JSON.stringify(content) });
const say = (texts) => choices.sound && speak(texts ?? []);

function addressOfView() {
  const keys = { visit: ["day"], days: ["before"], person: ["person"] }[place.view] ?? [];
  const found = (reply?.found ?? []).map((own) => ["found", own.id]);
  return `${place.view}?${new URLSearchParams([...keys.filter((key) => place[key]).map((key) => [key, place[key]]), ...found])}`;
}

// Gives whether there is something new to draw.
async function read() {
  const [turn, address] = [++reads, addressOfView()];
  let fresh = null;
  try {
    fresh = await call(address, { signal: AbortSignal.timeout?.(MS_FOR_A_READ) });
  } catch (error) {
    if (error.isRefusal) place = START; // The address or the stored place held something that is no day.
  }
  if (turn !== reads || address !== addressOfView()) return false;
  if (fresh && place.today && place.today !== fresh.today) {
    place = START;
    store("place", place);
    location.reload(); // Which also renews the device's cookie, and takes up a newer Lifelog.
    return false;
  }
  if (fresh && fresh.language !== document.documentElement.lang) {
    location.reload();
    return false;
  }
  if (fresh) store("place", (place = { ...place, today: fresh.today }));
  const isNew = address !== dataFor || JSON.stringify(fresh) !== JSON.stringify(data);
  [data, dataFor] = [fresh, address];
  return isNew;
}

async function keepUp() {
  const hadStopped = data === null;
  if (taps || !(await read())) return;
  const essence = (cards) => JSON.stringify(cards.map((own) => [own.id, own.caption, own.draft]));
  if (reply && data?.found && essence(data.found) !== essence(reply.found)) showReply(null);
  const before = JSON.stringify(screen.spoken);
  draw();
  if (before !== JSON.stringify(screen.spoken)) hush();
  if (hadStopped !== (data === null)) heading().focus();
}

async function go(change) {
  const [view, occasion] = [place.view, screen.occasion];
  store("place", (place = { ...place, ...change, reached: Date.now() }));
  find("#message").textContent = "";
  if (place.view !== view) forgetQuestion();
  taps++;
  if (addressOfView() !== dataFor) await read();
  taps--;
  if (addressOfView() !== dataFor) return; // A later tap has overtaken this one.
  draw();
  if (occasion && occasion === screen.occasion) {
    say(screen.words);
    find(".words").focus({ preventScroll: true });
    find(".words").scrollIntoView({ block: "nearest" });
  } else {
    say(screen.spoken);
    heading().focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

function heading() {
  return find(find("#asking").hidden ? "#view h1" : "#asking h1");
}

function draw() {
  const [focused, shown] = [document.activeElement.id, screen.occasion];
  clearTimeout(player);
  player = null;
  playing?.pause();
  playing = null;
  screen = data ? views[place.view](data, place, { go, play, watch, hear, remember }) : views.waiting();
  const isAsking = Boolean(data) && place.view === "found";
  find("#view").replaceChildren(...screen.elements.filter(Boolean));
  find("#view").hidden = isAsking;
  find("#asking").hidden = !isAsking;
  find("nav").hidden = !data;
  drawFoot();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  if (!data) return;
  find("#today").textContent = data.todayInWords;
  find("#to-people").hidden = !data.hasPeople;
  find("#hand-over").hidden = data.isHandedOver;
  if (data.isHandedOver) handovers.postMessage("");
  if (screen.occasion && screen.occasion !== shown) post("viewed", { id: screen.occasion }).catch(() => {});
}

function drawFoot() {
  const warning = screen.isDraft || (data && reply?.found.some((own) => own.draft)) ? views.DRAFT_WARNING : "";
  if (find("#draft").textContent !== warning) find("#draft").textContent = warning;
  for (const name of ["back", "next"]) {
    const [label, onclick, isGentle] = screen[name] || [];
    Object.assign(find(`#${name}`), { hidden: !label, textContent: label, onclick });
    find(`#${name}`).classList.toggle("main", name === "next" && !isGentle);
  }
}

function play(occasion) {
  const show = (at) => {
    if (at === occasion.sequence.length) return draw();
    find(".stage")?.replaceWith(views.stage([occasion.sequence[at]]));
    player = setTimeout(() => show(at + 1), MS_A_PHOTO);
  };
  if (player) return draw();
  if (playing) draw();
  find("#play").textContent = tr("Stop the photos");
  show(0);
}

// Plays recordings one after another, in an element that the tap allows to make sound. A second tap stops it.
function playThrough(media, urls, button, label) {
  const wasOn = playing?.tagName === media.tagName;
  draw();
  if (wasOn) return false;
  const waiting = [...urls];
  const fail = () => {
    if (playing !== media) return;
    draw();
    find("#message").textContent = tr("That cannot be played just now.");
  };
  media.onended = () => {
    if (!waiting.length) return draw();
    media.src = waiting.shift();
    media.play().catch((error) => error.name === "AbortError" || fail());
  };
  media.onerror = fail;
  hush();
  playing = media;
  find(button).textContent = label;
  media.onended();
  return true;
}

function watch(clips) {
  const video = Object.assign(document.createElement("video"), { playsInline: true, ariaLabel: tr("A video of this occasion") });
  if (!playThrough(video, clips, "#watch", tr("Stop the video"))) return;
  find(".stage")?.remove();
  find(".words").before(views.screenFor(video));
}

function hear(notes) {
  playThrough(new Audio(), notes, "#hear", tr("Stop the spoken note"));
}

async function remember(id, cue) {
  try {
    await post("viewed", { id, cue });
  } catch {
    find("#message").textContent = tr("That was not saved. Please try again in a moment.");
  }
  if (!data?.isHandedOver) find("#message").textContent = tr("This is recorded only after you hand over to the wearer.");
  await keepUp();
}

// Questions

function showReply(given, text = given?.answer ?? "") {
  reply = given;
  find("#answer").textContent = text;
  find("#found").replaceChildren(...(reply?.found ?? []).map(views.card));
  drawFoot();
  if (text) find("#answer").scrollIntoView({ block: "nearest" });
}

function tell(text) {
  showReply(null, text);
  say([text]);
}

function forgetQuestion() {
  questions++;
  listening?.stop();
  find("#question").value = "";
  showReply(null);
}

async function ask() {
  const [turn, question] = [++questions, find("#question").value.trim()];
  listening?.stop();
  if (!question) return tell(tr("What would you like to know?"));
  find("#question").blur(); // A tablet's keyboard would cover the answer.
  showReply(null, tr("Looking in the diary…"));
  try {
    const given = await post("ask", { question });
    if (turn !== questions) return;
    showReply(given);
    say([given.answer]);
  } catch (error) {
    if (turn === questions) tell(error.isRefusal ? error.message : tr("I could not look just now. Please ask again in a moment."));
  }
}

function showListening(isOn) {
  find("#microphone").classList.toggle("listening", isOn);
  find("#microphone span").textContent = isOn ? tr("I have finished") : tr("Say my question");
}

async function listen() {
  if (listening) return listening.stop();
  const turn = ++questions;
  hush();
  listening = { stop() {} }; // The browser may first ask for permission.
  try {
    listening = await record();
  } catch {
    listening = null;
    return tell(tr("The microphone cannot be used here. Please type the question."));
  }
  if (turn === questions) showReply(null, tr("I am listening…"));
  else listening.stop();
  showListening(true);
  const body = await listening.recording;
  listening = null;
  showListening(false);
  if (turn !== questions) return;
  showReply(null, tr("One moment, please…"));
  const heard = await call("hear", { method: "POST", body }).catch(() => null);
  if (turn !== questions) return;
  if (!heard) return tell(tr("I could not make that out just now. Please type the question."));
  if (!heard.words) return tell(tr("I did not hear anything. Please try again."));
  find("#question").value = heard.words;
  await ask();
}

// The wearer's choices

function choose(change) {
  store("choices", Object.assign(choices, change));
  document.documentElement.style.setProperty("--size", TEXT_SIZES[choices.size] ?? 1);
  find("#size").setAttribute("aria-label", SIZE_LABELS[choices.size]);
  find("#sound").setAttribute("aria-pressed", choices.sound);
}

async function switchSound() {
  const lacksVoice = !choices.sound && !(await hasVoice());
  find("#message").textContent = lacksVoice ? tr("Sorry, this device has no voice of its own to read with.") : "";
  choose({ sound: !choices.sound && !lacksVoice });
  hush();
  say(reply ? [reply.answer] : screen.spoken);
}

find("#to-days").onclick = () => go({ view: "days", before: null });
find("#to-people").onclick = () => go({ view: "people" });
find("#to-ask").onclick = () => go({ view: "found" });
find("#sound").onclick = switchSound;
find("#size").onclick = () => choose({ size: (choices.size + 1) % TEXT_SIZES.length });
Object.assign(find("#microphone"), { hidden: !hasMicrophone, onclick: listen });
find("form").onsubmit = (event) => {
  event.preventDefault();
  ask();
};
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: screen.back, ArrowRight: screen.next }[event.key];
  if (step && place.view === "visit" && !(event.altKey || event.ctrlKey || event.metaKey || event.repeat)) step[1]();
});
addEventListener("pagehide", hush);
document.addEventListener("visibilitychange", () => document.hidden || keepUp());

choose({});
for (;;) {
  if (!document.hidden || data === undefined) await keepUp();
  await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_READS));
}
