// Records a spoken note, or takes a sound file, and sends it to the family's computer.

const hasMicrophone = Boolean(navigator.mediaDevices?.getUserMedia && window.MediaRecorder);
const asClock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".recorder");
  // This runs again at each redraw, which must not disturb a recording.
  box.latest = { data, setTriggerValue };
  if (!box.isWired) wire(box);
  box.isWired = true;
}

function wire(box) {
  const [record, choose, again, input, clock, status] = [".record", ".choose", ".again", "input", ".clock", "p"].map((own) => box.querySelector(own));
  const idleLabel = record.textContent;
  let recorder, unsaved;

  function tell(text, isRefusal = false) {
    status.textContent = text;
    status.className = isRefusal ? "refused" : "";
  }

  function hold(sound) {
    unsaved = sound;
    (sound ? addEventListener : removeEventListener)("beforeunload", askFirst);
  }

  const askFirst = (event) => event.preventDefault();

  async function save(sound) {
    const { photo, bytes } = box.latest.data;
    if (sound.size > bytes) return tell(tr("That file is too large; choose one under {size} MB.", { size: bytes / 1e6 }), true);
    hold(sound);
    again.hidden = record.disabled = choose.disabled = true;
    tell(tr("Saving…"));
    const response = await fetch(`/_voice/${photo}`, { method: "POST", body: sound }).catch(() => null);
    const reply = await response?.json().catch(() => null);
    record.disabled = choose.disabled = false;
    if (reply && response.status < 500) hold(null);
    again.hidden = !unsaved;
    if (reply && response.ok) {
      tell(tr("The spoken note is saved."));
      if (box.isConnected) box.latest.setTriggerValue("saved", Date.now());
    } else if (box.isConnected) {
      tell(reply?.error ?? tr("This is not saved yet, since the app did not answer."), true);
    } else if (unsaved && confirm(tr("The spoken note is not saved yet. Try again?"))) {
      await save(sound);
    } else {
      hold(null);
    }
  }

  async function start() {
    record.disabled = true; // The browser may first ask for permission.
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => null);
    record.disabled = false;
    if (!stream) return tell(tr("The microphone cannot be used here. Record the note in another app, and choose its file."), true);
    const [parts, started] = [[], performance.now()];
    recorder = new MediaRecorder(stream, { audioBitsPerSecond: 64_000 });
    const watch = setInterval(() => {
      const [seconds, most] = [(performance.now() - started) / 1000, box.latest.data.seconds];
      clock.textContent = tr("{number} of {total}", { number: asClock(seconds), total: asClock(most) });
      // Closing the dialog turns the microphone off, and keeps what was said.
      if (seconds > most - 1.5 || !box.isConnected) stop();
    }, 250);
    recorder.ondataavailable = (event) => parts.push(event.data);
    recorder.onstop = () => {
      clearInterval(watch);
      for (const track of stream.getTracks()) track.stop();
      recorder = null;
      showRecording(false);
      save(new Blob(parts));
    };
    recorder.start();
    addEventListener("beforeunload", askFirst);
    showRecording(true);
    tell(tr("Recording. Say what you remember."));
  }

  function stop() {
    if (recorder.state !== "inactive") recorder.stop();
  }

  function showRecording(isOn) {
    record.textContent = isOn ? tr("■ Stop and save") : idleLabel;
    record.classList.toggle("on", isOn);
    choose.hidden = isOn;
    clock.textContent = "";
  }

  record.hidden = !hasMicrophone;
  record.onclick = () => (recorder ? stop() : start());
  choose.onclick = () => input.click();
  again.onclick = () => save(unsaved);
  input.onchange = async () => {
    if (input.files[0]) await save(input.files[0]);
    input.value = "";
  };
}
