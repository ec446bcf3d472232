# German, as it is written in Germany. Model-written, and unchecked by a native speaker.
name: Deutsch
locale: de_DE
stemmer: german
dictionary: de
dates:
  long: EEEE, d. MMMM y
  without_year: EEEE, d. MMMM
  without_weekday: d. MMMM y
  day_and_month: d. MMMM
  day: d.
  month: MMMM y
  short: d. MMM y
  clock: "H:mm\_'Uhr'"
parts_of_day:
  - {starts: 4, heading: Morgen, lead: Am Morgen}
  - {starts: 10, heading: Vormittag, lead: Am Vormittag}
  - {starts: 12, heading: Mittag, lead: Am Mittag}
  - {starts: 14, heading: Nachmittag, lead: Am Nachmittag}
  - {starts: 18, heading: Abend, lead: Am Abend}
  - {starts: 22, heading: Nacht, lead: Am Abend}
meals: {breakfast: [5, 10], lunch: [11.75, 14.5], dinner: [17.5, 22]}
