// Gives Streamlit's own page the app's language: its tag, its calendars, and the words that no argument reaches.

const LABELS = {
  Close: tr("Close"),
  Dismiss: tr("Close"),
  Open: tr("Open the list"),
  "Clear value": tr("Clear"),
  "Clear date": tr("Clear"),
  "Clear time": tr("Clear"),
  "Choose date": tr("Choose a day"),
  "Previous month": tr("Earlier month"),
  "Next month": tr("Later month"),
  progress: tr("Progress"),
  Increment: tr("More"),
  Decrement: tr("Less"),
  "Add files": tr("Choose files"),
  "file upload": tr("Choose files"),
};
const TEXTS = { "Skip to main content": tr("Skip to the page"), "Drag and drop files here": tr("Drop the files here") };
const PARTS_OF_A_DATE = { day: tr("Day"), month: tr("Month"), year: tr("Year") };
// streamlit-words.css shows these in place of Streamlit's.
const SHOWN = {
  "no-results": tr("No results"),
  "choose-files": tr("Choose files"),
  "not-allowed": tr("This cannot be used here."),
  "day-blank": tr("dd"),
  "month-blank": tr("mm"),
  "year-blank": tr("yyyy"),
};
const NOTICES = {
  "Connection error": [tr("Lifelog cannot be reached"), tr("Start Lifelog on the computer. This page will then go on by itself.")],
  "Page not found": [tr("There is no such page"), tr("Close this to go on.")],
};

function reword() {
  const all = (selector) => document.querySelectorAll(selector);
  for (const own of all(Object.keys(LABELS).map((label) => `[aria-label="${label}"]`).join())) relabel(own, LABELS[own.ariaLabel]);
  for (const own of all('[aria-label^="Choose date,"]')) relabel(own, LABELS["Choose date"]);
  for (const own of all('[data-testid="stFileChipDeleteBtn"] button')) relabel(own, tr("Remove"));
  for (const own of all('[data-testid="stDateInput"] [role="spinbutton"]')) relabel(own, PARTS_OF_A_DATE[own.dataset.type]);
  for (const { firstChild: text } of all('[data-testid="stSkipToContent"], [data-testid="stFileUploaderDropzoneInput"] + * *')) {
    if (Object.hasOwn(TEXTS, text?.data)) text.data = TEXTS[text.data];
  }
  for (const dialog of all('[role="dialog"]:not([data-notice])')) {
    const notice = NOTICES[dialog.querySelector("h2")?.textContent];
    if (notice) Object.assign(dialog.dataset, { notice: notice[0], advice: notice[1] });
    if (notice) relabel(dialog, notice.join(". "));
  }
}

function relabel(element, label) {
  if (label && element.ariaLabel !== label) element.ariaLabel = label;
}

function adopt(language) {
  document.documentElement.lang = language;
  for (const [name, text] of Object.entries(SHOWN)) document.documentElement.style.setProperty(`--${name}`, JSON.stringify(text));
  // Streamlit's calendars and clocks take their language from the browser, and have no argument for it.
  Object.defineProperty(navigator, "language", { value: locale });
  dispatchEvent(new Event("languagechange"));
  reword();
  new MutationObserver(reword).observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-label"] });
  const tabs = new BroadcastChannel("language");
  tabs.onmessage = ({ data }) => data === language || location.reload();
  tabs.postMessage(language);
}

// Boxes and scripts outlive a redraw, so a tab takes up another language by loading again. What was typed is stored.
export default function ({ data: language }) {
  if (!window.lifelogLanguage) adopt((window.lifelogLanguage = language));
  else if (window.lifelogLanguage !== language) location.reload();
}
