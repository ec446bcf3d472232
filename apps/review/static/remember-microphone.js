// Records one question, for the family's computer to transcribe. A browser's own recognition would send it away.

const MS_LONGEST = 25_000;
const MS_OF_QUIET = 2500; // After speech. Someone who is looking for a word must not be cut off.
const LOUD_ABOVE = 0.02;

export const hasMicrophone = Boolean(navigator.mediaDevices?.getUserMedia && window.MediaRecorder);

// Gives `stop`, and a promise of the recording. It also stops by itself when the speaker has finished.
export async function record() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 32_000 });
  const stop = () => recorder.state === "inactive" || recorder.stop();
  const audio = new AudioContext();
  const meter = audio.createAnalyser();
  audio.createMediaStreamSource(stream).connect(meter);
  const [samples, parts, started] = [new Float32Array(meter.fftSize), [], performance.now()];
  let lastLoud = Infinity;
  const watch = setInterval(() => {
    const now = performance.now();
    meter.getFloatTimeDomainData(samples);
    if (Math.hypot(...samples) / Math.sqrt(samples.length) > LOUD_ABOVE) lastLoud = now;
    if (now - lastLoud > MS_OF_QUIET || now - started > MS_LONGEST) stop();
  }, 50);
  const recording = new Promise((resolve) => {
    recorder.ondataavailable = (event) => parts.push(event.data);
    recorder.onstop = () => {
      clearInterval(watch);
      for (const track of stream.getTracks()) track.stop();
      audio.close();
      resolve(new Blob(parts, { type: recorder.mimeType }));
    };
  });
  recorder.start();
  return { stop, recording };
}
