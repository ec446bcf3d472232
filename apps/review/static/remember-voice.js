// Reads aloud, only with a voice that is on the device. Any other would send the words to its maker.

const speech = window.speechSynthesis;
const MS_FOR_VOICES = 1500;

function localVoice() {
  const tagOf = (voice) => voice.lang.replace("_", "-");
  const [language] = locale.split("-");
  const voices = (speech?.getVoices() ?? []).filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language);
  const withAccent = (tag) => voices.find((voice) => tagOf(voice) === tag);
  return voices.find((voice) => voice.default) ?? withAccent(navigator.language) ?? withAccent(locale) ?? voices[0];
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
