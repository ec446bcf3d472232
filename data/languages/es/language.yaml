# Spanish, as it is written in Spain. Model-written, and unchecked by a native speaker.
name: Español
locale: es_ES
stemmer: spanish
dictionary: es
dates:
  long: EEEE d 'de' MMMM 'de' y
  without_year: EEEE d 'de' MMMM
  without_weekday: d 'de' MMMM 'de' y
  day_and_month: d 'de' MMMM
  day: d
  month: MMMM 'de' y
  short: d MMM y
  clock: HH:mm
parts_of_day:
  - {starts: 4, heading: Mañana, lead: Por la mañana}
  - {starts: 13, heading: Tarde, lead: Por la tarde}
  - {starts: 21, heading: Noche, lead: Por la noche}
meals: {breakfast: [5, 11], lunch: [12.5, 16], dinner: [19.5, 24]}
