// Reads aloud, only with a voice that is on the device. Any other would send the words to its maker.

const speech = window.speechSynthesis;
const MS_FOR_VOICES = 1500;

function localVoice() {
  const language = document.documentElement.lang;
  const voices = (speech?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.startsWith(language));
  const likeTheDevice = voices.filter((voice) => voice.lang.replace("_", "-") === navigator.language);
  return voices.find((voice) => voice.default) ?? likeTheDevice[0] ?? voices[0];
}

// Browsers list their voices a moment after they are first asked.
localVoice();

export async function hasVoice() {
  if (speech && !localVoice()) {
    await new Promise((resolve) => {
      speech.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, MS_FOR_VOICES);
    });
  }
  return Boolean(localVoice());
}

export function hush() {
  speech?.cancel();
}

export function speak(texts) {
  const voice = localVoice();
  hush();
  for (const text of voice ? texts.filter(Boolean) : []) {
    speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 }));
  }
}
