// The diary as a book. export_pdf.py gives it as data, so nothing that a person wrote is ever read as markup.
// It runs twice: with `measure`, to report the heights of words, and with `book`, once those have been laid out.

#let data = json(bytes(sys.inputs.data))
#let labels = data.labels
#let sizes = data.sizes.pairs().map(((name, size)) => (name, size * 1mm)).to-dict()
#let (blue, grey, sand) = (rgb("#1d4e79"), rgb("#4a4f55"), rgb("#c9b994"))

#set text(
  font: data.fonts, fallback: false,
  size: 17pt, fill: rgb("#1f2328"), lang: data.lang, region: data.region, top-edge: 0.8em, bottom-edge: -0.2em,
)
// A broken word is harder to read, so only those that would leave a wide gap may break.
#show regex("\\p{Latin}{16,}"): set text(hyphenate: true)
#set par(leading: 0.24em, spacing: 0.4em)
#set block(spacing: 0.4em)
#show heading: set block(above: 0pt, below: 3mm)
#show heading.where(level: 1): set text(30pt, blue, weight: "semibold")
#show heading.where(level: 2): set text(17pt, blue, weight: "semibold")

#let mark(word) = box(
  stroke: (paint: rgb("#8a5a00"), thickness: 0.7pt, dash: "dashed"), fill: rgb("#fff2cf"), radius: 2pt,
  inset: (x: 3pt), outset: (y: 1pt), text(12pt, rgb("#5f3e00"), lang: data.lang, dir: ltr, word),
)
#let marks(event) = {
  if event.draft [ #mark(labels.draft)]
  if event.at("private", default: false) [ #mark(labels.private)]
}
#let about-drafts = labels.about-drafts.split("{mark}").map(part => [#part]).join(mark(labels.draft))

#let written(paragraphs, ending: none) = for (at, paragraph) in paragraphs.enumerate(start: 1) {
  set text(lang: paragraph.lang, region: none, dir: if paragraph.rtl { rtl } else { ltr })
  // Most other scripts reach higher and lower than Latin.
  set par(leading: 0.42em) if paragraph.tall
  block(width: 100%, par(paragraph.text + if at == paragraphs.len() { ending }))
}

#let note(paragraphs) = if paragraphs != () {
  let side = if paragraphs.first().rtl { "right" } else { "left" }
  block(width: 100%, above: 2mm, stroke: ((side): 2pt + sand), inset: ((side): 3mm), text(15pt, written(paragraphs)))
}

#let opening(day) = {
  heading(day.date)
  block(below: 3.5mm, line(length: 100%, stroke: 1.2pt + sand))
  text(16pt, written(day.summary, ending: marks(day)))
  text(13pt, grey, written(day.notice))
}

#let event(own) = {
  let side = if own.caption.any(paragraph => paragraph.rtl) { right } else { left }
  let time = text(14pt, text(blue, weight: "semibold", own.time) + marks(own))
  block(width: 100%, above: 0pt, below: 1.2mm, sticky: true, align(side, par(time)))
  written(own.caption)
  note(own.note)
}

#let routine(rest) = {
  heading(level: 2, outlined: false, bookmarked: false, labels.routine)
  set text(14pt)
  grid(
    columns: (23mm, 1fr), row-gutter: 1.6mm,
    ..for own in rest.events {
      (par(text(blue, own.start)), written(own.caption, ending: marks(own)) + note(own.note))
    },
  )
}

#let words(own) = (opening: opening, event: event, routine: routine).at(own.kind)(own)

#let picture(own, width, height) = image(
  bytes(sys.inputs.at("picture-" + str(own.number))),
  format: "svg", width: width, height: height, fit: "stretch", alt: own.alt,
)

#let pictures(placed, height) = if placed != () {
  block(width: 100%, height: height, spacing: 0pt, breakable: false, for own in placed {
    let (x, y, width, height) = own.frame.map(length => length * 1mm)
    place(top + left, dx: x, dy: y, picture(own, width, height))
    // The line gives an edge to a white sky.
    place(top + left, dx: x, dy: y, rect(width: width, height: height, stroke: 0.6pt + sand))
  })
}

// The height of a block's words includes the space under its pictures.
#let under-pictures(own) = block(width: 100%, spacing: 0pt, inset: (top: if own.kind == "event" { 2.2mm } else { 0pt }), words(own))

#let row(own) = {
  let cells = own.cells.map(cell => pictures(cell.pictures, own.height * 1mm) + under-pictures(cell.words))
  if own.starts-page { pagebreak(weak: true) }
  block(
    width: 100%, spacing: sizes.gap, breakable: cells.len() == 1,
    if cells.len() == 1 { cells.first() } else { grid(columns: (1fr, 1fr), gutter: sizes.gutter, ..cells) },
  )
}

#let footer(has-drafts) = grid(
  columns: (1fr, auto), column-gutter: 4mm, align: horizon,
  if has-drafts { text(11pt, grey, about-drafts) }, context text(14pt, grey, counter(page).display()),
)

#let cover(book) = page(fill: rgb("#fbf8f2"), margin: (x: (210mm - sizes.width) / 2, y: 16mm), {
  set align(center)
  v(1fr)
  show title: set text(54pt, blue, weight: "semibold")
  title(labels.title)
  block(above: 5mm, below: 5mm, line(length: 40mm, stroke: 1.5pt + sand))
  par(text(26pt, book.dates))
  v(1fr)
  pictures(book.cover, calc.max(0, ..book.cover.map(own => own.frame.at(1) + own.frame.at(3))) * 1mm)
  v(if book.cover.len() == 1 { 1fr } else { 4mm })
  text(13pt, grey, written(book.notice))
})

#let people(company) = {
  let across = if company.len() == 1 { 1 } else if company.len() <= 4 { 2 } else { 3 }
  let side = (90mm, 72mm, 50mm).at(across - 1)
  heading(labels.people)
  block(below: 10mm, line(length: 100%, stroke: 1.2pt + sand))
  set align(center)
  for some in company.chunks(across) {
    block(below: 10mm, grid(
      columns: ((sizes.width - 2 * sizes.gutter) / across,) * some.len(), column-gutter: sizes.gutter,
      ..some.map(person => {
        if person.face != none { block(radius: 50%, clip: true, below: 4mm, picture(person.face, side, side)) }
        text(if across == 3 { 19pt } else { 24pt }, blue, weight: "semibold", written(person.name))
        written(person.relation)
      }),
    ))
  }
}

#if "measure" in data {
  context {
    let heights(own) = (sizes.width, sizes.column).map(width => measure(under-pictures(own), width: width).height.mm())
    [#metadata(data.measure.map(heights)) <heights>]
  }
} else {
  let book = data.book
  let begun = state("begun")
  // A page's head names its day, unless that day's own heading is on it.
  let header(title) = context if begun.get() == title { text(16pt, blue, weight: "semibold", title) }
  set document(title: labels.title + ": " + book.dates, date: none)
  set page(
    paper: "a4", margin: (x: (210mm - sizes.width) / 2, top: 23mm, bottom: 297mm - 23mm - sizes.height),
    header-ascent: 4mm, footer-descent: 5mm,
  )
  cover(book)
  for day in book.days {
    set page(header: header(day.date), footer: footer(day.drafts))
    for (at, own) in day.rows.enumerate() {
      if at == 0 { begun.update(day.date) }
      row(own + (starts-page: at > 0 and own.starts-page))
    }
  }
  if book.people != () { page(footer: footer(false), people(book.people)) }
}
