# How German questions are understood. Model-written, and unchecked by a native speaker.
# The English file explains each field.
shorthands:
  day: '(?P<day>[0-3]?\d)(?:s?ten)?'
  year: '(?: (?P<year>(?:19|20)\d\d))?'
  last: '(?:letzt|vergangen|vorig)e[mnrs]?'
  this: 'diese[mnrs]?'
  part: '(?:morgen|vormittag|mittag|nachmittag|abend|nacht)'
  which_place: '\bwelche[mnr]? (orte?n?|stadt|städten?)\b'
  question_word: '(?:was|wann|wo|wohin|woher|wer|wen|wem|wessen|welche[mnrs]?|wie|wieviele?|womit|ob)'
  auxiliary: '(?:habe?|haben|hat|hatten?|war|waren|bin|sind|ist|gab)'
  particle: "(?:ab|an|auf|aus|ein|mit|vor|vorbei|weg|zu|zurück|entlang|um|her|hin|raus|heraus|herum|hinaus|nach|durch\
    |los|fern|heim|rad|staub)"

spelling:
  senses:
    # The full stop of "17.5." or "am 17." ends no sentence.
    - ['\b(\d\d?)\. ?(\d\d?)\.(?!\d)', '\1/\2']
    - ['(?<=\d)\.(?= )', '']
    - ['(?i)\bzu mittag\b|\bmittag(?= (?:geg)?essen\b)', Mittagessen]
    - ['(?i)\bzu abend\b', Abendessen]
    # These would be one word with Bar, Zug and Bahn.
    - ['(?i)\bb(?:ä|ae)r(?:en)?\b', Braunbär]
    - ['(?i)\b([us])-bahn\b', '\1bahn']
  letters: [['(?<=[ao])e+|(?<=u)(?<![aeq]u)e+', '']]
  accents: {a: [ä, ae], o: [ö, oe], u: [ü, ue], ss: [ß]}
  sounds: [['(?<=[aeiou])h|(?<=i)e', ''], [ck, k], [v, f], ['dt|d$', t]]
  short_forms: {wan: wann, hb: habe, nich: nicht, nix: nichts, gestan: gestern, nen: einen,
    ne: eine, gabs: gab es, wars: war es}
  forms:
    - ['^(?:gegessen|aß|aßen|isst)$', essen]
    - ['^(?:getrunken|trank|tranken)$', trinken]
    - ['^(mit)?(?:gesungen|sang|sangen)$', '\1singen']
    - ['^(?:geschwommen|schwamm)$', schwimmen]
    - ['^(?:las|lasen)$', lesen]
    - ['^(?:fuhr|fuhren)$', fahren]
    - ['^(%particle%?)gegangen$', '\1gehen']
    - ['^(%particle%?)gestanden$', '\1stehen']
    - ['^(%particle%?)genommen$', '\1nehmen']
    - ['^(%particle%?)geschlossen$', '\1schließen']
    - ['^geschnitten$', schneiden]
    - ['^geschrieben$', schreiben]
    - ['^gegossen$', gießen]
    - ['^(?:ge)?schnei(?:t|te|en)$', schnee]
    - ['^(?:ge)?regne(?:t|te|n)$', regen]
    # These would be one word with Park, Spiel, Mal, Reis, Wäsche and Schaf.
    - ['^(?:geparkt\w*|parken)$', einparken]
    - ['^(?:gespielt|spielen|spielte)$', mitspielen]
    - ['^(?:gemalt|malen)$', malerei]
    - ['^(?:reisen?|gereist|verreist)$', verreisen]
    - ['^(?:gewaschen|waschen)$', reinwaschen]
    - ['^(ge(?:schäft|sicht|richt|rät|biet|dicht|wicht|schenk|tränk|spräch|mäld|bäud|schicht))(?:e|en|s)?$', '\1']
    - ['^(%particle%?)ge(\w{3,}?)(?:e?t|en)$', '\1\2en']
    - ['(?<=\w{3})iert$', ieren]
    - ['^(?:vorbei|zurück|entlang|hin|her|mit|herum|heraus|an|zu|ein)(gehen|kommen|fahren|sehen|schauen|suchen|nehmen|hören)$',
      '\1']
    - ['(?<=\w\w[aoy])s$', '']
  kept: >-
    Kuchen, Burger, Geschäft, Gesicht, Gericht, Gerät, Gebiet, Gedicht, Gewicht, Geburt, Wetter, Laden, Regen, Nichte,
    nähen, natürlich, Besichtigung, Fähre, Läufer, Flieger, Bäcker
  snowball: true
  entries: []
  joins: [s, n, en, e, es, er]
  compounds: >-
    heiße Schokolade, geparktes Auto, geparkten Auto, Kindergarten, Seehund, Seele, Bargeld, barfuß, Barbara, Parkhaus,
    Zugang, Zugabe, Hausmeister, Sandalen, Handschuh, Autor, Automat, Rathaus, Bahnübergang, Essig, Bettler, Laufband,
    Armband, Werkbank, Spielfeld, Strandkorb, Buchstabe, Baumwolle, Tischler, Mannschaft, Haushaltswaren, Gotteshaus,
    Einkaufszettel, Frischetheke, Fischer, Sonnenbrille, Sonnenschirm

rewrites:
  - ['\bguten? (?:morgen|tag|abend|nacht)\b', '']
  - ['\b(%weekday%|sonnabend)(%part%)\b', '\1 \2']
  - ['\bsonnabend\b', samstag]
  - ['\b(?:%last%|heute) nacht\b', gestern nacht]
  - ['\b%last% abend\b', gestern abend]
  - ['\b%this% (%part%)\b', 'heute \1']
  # After these words, "Morgen" is the morning. Anywhere else, it is tomorrow.
  - ['\b(heute|gestern|vorgestern|am|den|jeden|frühen|%weekday%) (?:morgen|früh)\b', '\1 morgens']
  - ['\b(?:um )?halb (?P<number>\d\d?|%number%)\b', '{previous}:30']
  - ['\b(?:um )?viertel nach (?P<number>\d\d?|%number%)\b', '{number}:15']
  - ['\b(?:um )?(?:viertel vor|drei ?viertel) (?P<number>\d\d?|%number%)\b', '{previous}:45']
  - ['\b(\d\d?) uhr ([0-5]\d)\b', '\1:\2']
  - ['\b(am|de[mnr]|vom|zum) (?P<number>%ordinal%)\b(?! mal| tag)', '\1 {number}']
  - ['\b(am|de[mn]|vom) (\d\d?)\.(\d\d?)(?!\S)', '\1 \2/\3']
  - ['\b(?:vom|zwischen dem) (\d\d?) (?:bis|und)(?: zum| dem)? (\d\d?) (%month%)', 'vom \1 \3 bis \2 \3']
  - ['\b(frühstück|mittagessen|abendessen|abendbrot)\b(.*) (?:geg)?essen\b', '\1\2']
  - ['\b(ich|wir) weiß\b|\bweiß (?=ich)', '\1 ']

times:
  words: >-
    gestern, vorgestern, heute, morgen, morgens, früh, Vormittag, Mittag, mittags, Nachmittag, Abend, abends, Nacht,
    nachts, Wochenende, Woche, Wochen, Monat, Monaten, Jahr, Tagen, letzte, letzten, letzter, letztes, zuletzt,
    vergangene, vergangenen, vorletzte, seit, zwischen, neulich, kürzlich, Sonnabend, Uhr, halb, viertel, oft
  numbers: ['ein(?:s|e[mnr]?)?', zwei, drei, vier, fünf, sechs, sieben, acht, neun, zehn, elf,
    zwölf, dreizehn, vierzehn]
  ordinals: [ersten, zweiten, dritten, vierten, fünften, sechsten, siebten, achten, neunten, zehnten, elften, zwölften,
    dreizehnten, vierzehnten, fünfzehnten, sechzehnten, siebzehnten, achtzehnten, neunzehnten, zwanzigsten,
    einundzwanzigsten, zweiundzwanzigsten, dreiundzwanzigsten, vierundzwanzigsten, fünfundzwanzigsten,
    sechsundzwanzigsten, siebenundzwanzigsten, achtundzwanzigsten, neunundzwanzigsten, dreißigsten, einunddreißigsten]
  counts: {beiden: 2}
  few: '(?:(?:ein )?paar|einigen|wenigen)'
  units: {day: 'tage?n?|nächten?', week: 'wochen?', month: 'monate?n?', year: 'jahre?n?'}
  day_first: true
  weekday: '\b(?:(?P<last>%last% )|(?P<this>%this% ))?(?P<weekday>%weekday%)s?\b'
  feasts:
    'heiligabend|heiligen abend': [12, 24]
    '(?:an|zu) weihnachten|weihnachtstag': [12, 25]
    silvester: [12, 31]
    'neujahr(?:stag)?': [1, 1]
  days:
    date:
      - '%day% (?P<month>%short_month%)%year%'
      - '(?:am|de[mnr]|vom|zum) %day%(?! uhr| mal)(?: dieses monats)?'
    # August and Mai are also people.
    month: '(?:(?:im|%this%|(?P<last>%last%)) |(?<=seit )|^(?=\w+( \d+)?$))(?P<month>%month%)%year%'
    year: '(?:im jahre? |in )?(?P<year>(?:19|20)\d\d)'
    two_days_ago: vorgestern
    ago: '(?P<exactly>heute )?vor (?:etwa |ungefähr )?(?P<count>%count%) (?P<unit>%unit%)'
    week_before_last: 'vorletzte[nr]? woche'
    weekend_before_last: 'vorletzte[mns]? wochenende'
    stretch: '(?:%last%|seit) (?P<count>%count%) (?P<unit>%unit%)'
    last_weekend: '%last% wochenende'
    weekend: wochenende
    last_week: '%last% woche'
    this_week: '(?:%this%|meine|die|der) woche'
    last_month: '%last% monats?'
    this_month: '%this% monats?'
    last_year: '%last% jahr(?:es)?'
    this_year: '%this% jahr(?:es)?|heuer'
    lately: 'neulich|kürzlich|letztens|vor kurzem|in (?:der )?%last% zeit|%last% tagen?|dieser tage'
    yesterday: 'gestern|gestrigen?'
    today: 'heute?|heutigen?'
  range: '\b(zwischen|bis)\b'
  beside: '\b(?:(?P<since>seit|ab)|(?P<before>vor)|nach)(?: de[mr])?$'
  from_today: '\b((?:vor)?gestern|heute|vor|(?:vor)?%last%|%this%|neulich|kürzlich|letztens)\b'
  parts:
    - {words: nach dem mittagessen, hours: [12.5, 18], said: nach dem Mittagessen}
    - {words: vor dem mittagessen, hours: [4, 12.5], said: vor dem Mittagessen}
    - {words: 'nach dem abend(?:essen|brot)', hours: [18.5, 28], said: nach dem Abendessen}
    - {words: 'mittags?|mittagszeit', hours: [11.5, 14.5], said: am Mittag}
    - {words: morgens, hours: [4, 12], said: am Morgen}
    - {words: 'vormittags?', hours: [7, 12.5], said: am Vormittag}
    - {words: 'nachmittags?', hours: [12, 18], said: am Nachmittag}
    - {words: 'abends?', hours: [17.5, 28], said: am Abend}
    - {words: 'nachts?', hours: [18, 28], said: in der Nacht}
  clock: "\\b(?:(?:(?P<around>um|gegen)|(?P<before>vor)|(?P<after>nach|ab)) )?(?!eine)(?P<hour>%hour%)\
    (?:[:.](?P<minute>[0-5]\\d))?(?P<oclock> ?uhr)?(?:(?P<am> früh)|(?P<pm>(?!)))?(?!\\S)"
  not_after_clock: 'mal|stunden|minuten|(?<=ein )\w'

asking:
  wishes:
    date: "^(?:welche[nrs]?|was für ein(?:en)?) (?:tag|wochentag|datum|monat|jahr)(?: ist| haben wir)?(?: es)?(?: heute| jetzt)?$\
      |^de[nr] wievielten? (?:ist|haben wir)(?: heute)?$"
    count: '\bwie (?:oft|häufig|viele?n? (?!leute|menschen|personen|uhr))|\bwieviele?n? (?!leute|uhr)'
    when: '\bwann\b|\bwelche[mnr]? (?:tage?n?|datum|uhrzeit|zeit|abend)\b|\bwie lange\b|\bwie ?viel uhr\b'
    who: '\b(?:wer|wen|wem)\b|\bwelchen? (?:leuten?|freunden?|personen)\b'
    where: '\bwo(?:hin)?\b|%which_place%'
    what: '(?<!ich )(?<!wir )\bwas\b|\bwelche[mnrs]?\b'
  identity: '^wer ist (?!der |die |das |eine? )(?!.* (?:\w*ge\w+(?:t|en))$)|^wie heißt meine? '
  order: '\b(?:(?P<first>ersten? mal|erstmals|zuerst|als erstes)|zuletzt|letzte[nsr]?|letztmals|wie lange)\b'
  side: '\b(?:(?P<before>bevor|vor(?= de[mr] ))|nachdem|nach(?= de[mr] ))\b'
  dropped: '\b(?:oft|häufig|seit|zwischen|bis|uhr|uhrzeit)\b'
  which_place: '%which_place%'
  anyone: "\\b(?:(?:irgend)?jemand(?:e[mn])?|irgendwe[mnr]|besuch|besucher|gäste|freund(?:en?|in|innen)?\
    |(?<!verkleidete )leuten?|gesellschaft|alleine?)\\b"
  adverb: '\w{3}(?:weise|mals)$'
  capital_makes_name: false
  wearer: "\\b(%auxiliary%|ging|ob|wann|was|wo|dass) (?:meine? |unsere? |die |der )?\
    (?P<relation>mama|mami|mutti|mutter|papa|papi|vati|vater|oma|omi|opa|opi|großmutter|großvater)\\b\
    (?!.* (?:da|dabei|hier|gekommen|bei (?:mir|uns)|mit (?:mir|uns)|mich|uns|angerufen)\\b)"
  myself: '\1 ich'
  opening: '(?:(?:aber|und|also) )?(?:(?:(?:mit|an|am|in|bei|auf|seit|um) )?%question_word%|%auxiliary%) '
  # A comma also stands before a clause that belongs to the question.
  clause_end: "(?<!\\d)[.;!?]\\s|,\\s(?!(?:d(?:er|ie|as|ass|e[mn])|als|wo|wie|ob|wenn|bevor|nachdem|weil|um|mit|in|an\
    |auf|bei)\\b)"
  points_back: '\b(?:das|es|da|dort|sie|er)\b'
  future: '\b(?:morgen|übermorgen|nächste[mnrs]?|kommende[mnrs]?|wird|werde|werden|wirst|wann kommt)\b'
  how_to: "\\bwie (?:kann|soll|mache|macht) (?:ich|man)|^(?:soll|sollte|kann|darf|muss|können|sollen) (?:ich\
    |wir)\\b(?!.* sehen)"
  past: '\b(?:ich|wir|mein\w*|unser\w*|uns|mich|war|waren|gab|kam|hatten?|passiert|gewesen|fotos?|bilder)\b'
  present: '\b(?:bin ich|sind wir|heiße ich|wohne ich)\b(?!.* (?:\w*ge\w{2,}(?:t|en)|\w+iert|begegnet|verreist)\b)'
  is_so: '\b(?:ist|sind|heißt)\b(?!.* (?:\w*ge\w{2,}(?:t|en)|\w+iert)\b)'
  general: '\b(?:ist|sind|bin|bist|du|wie|warum|wieso|witz|spiel|stell|schalte?|ruf|hilfe?)\b'

relation:
  - ['^(?i:mein)(?P<ending>e?) (?P<relation>.+)', '{name} ist Ihr{ending} {relation}.']
  - ['^(?P<relation>(?i:eine?|der|die|das|ihre?|unsere?) .+)', '{name} ist {relation}.']
  - ['^(?P<relation>\w*(?i:tochter|frau|schwester|mutter|tante|nichte|cousine|kraft|[^s]in))$',
    '{name} ist Ihre {relation}.']
  - ['^(?P<relation>\w*(?i:sohn|mann|bruder|vater|onkel|neffe|enkel|kind|freund|nachbar|pfleger|arzt|cousin))$',
    '{name} ist Ihr {relation}.']
  - ['(?P<relation>.+)', '{name} ist als „{relation}“ eingetragen.']
unlisted: 'etwas wie „{word}“'
article: '(?:eine?|der|die|das) '

unsearched: >-
  am, an, auf, bei, beim, Bild, Bilder, bin, das, dem, den, der, die, ein, eine, einem, einen, einer, es, Foto, Fotos,
  für, gab, gemacht, gesehen, gewesen, hab, habe, haben, hat, ich, im, in, ist, mein, meine, meinem, meinen, meiner,
  mich, mir, mit, oder, sind, Tag, und, uns, vom, von, wann, war, waren, was, wem, wen, wer, wir, wo, zeig, zeige, zu,
  zum, zur
fillers: >-
  ab, aber, ach, äh, ähm, Ahnung, Aktivität, all, alle, als, also, am, an, andere, anfangen, ans, anstellen, auch, auf,
  aufs, aus, bald, begegnen, begegnet, begleiten, begleitet, bei, beide, beim, bekommen, benutzen, benutzt, bereits,
  berichte, beschreib, besichtigen, besichtigt, besonders, bestimmt, besuchen, besucht, Bild, bin, bisschen, bist,
  bitte, bleiben, bloß, da, dabei, dahin, damals, damit, danach, Dank, dann, daran, darf, das, dass, Datum, davon,
  davor, dein, dem, den, denken, denn, der, des, dich, die, diese, Ding, dir, doch, dort, dorthin, dran, du, durch,
  eben, eigentlich, ein, eine, einige, einmal, entlang, Entschuldigung, er, erinnere, erinnern, erinnerst, erleben,
  erlebt, erzähl, es, etwa, etwas, finden, Foto, für, gab, ganz, gar, geben, geblieben, Gedächtnis, gefunden, gegen,
  gehabt, gehen, geht, genau, gerade, gern, geschehen, getan, getrieben, getroffen, gewesen, gibt, ging, gingen, glaube,
  groß, gucken, gut, hab, habe, hallo, hast, hat, hatte, heißt, helfen, her, herum, hier, hin, hinter, Höhepunkt, ich,
  ihm, ihn, ihnen, ihr, im, immer, in, ins, interessant, irgendein, irgendeine, irgendetwas, irgendwann, irgendwas,
  irgendwelche, irgendwo, irgendwohin, ist, ja, je, jede, jemals, jetzt, kam, kamen, kann, kannst, kein, keine, klein,
  kommen, können, konnte, könntest, kurz, lange, leider, liebe, Liebling, Lifelog, los, machen, machte, mal, man, mehr,
  mein, meine, Mensch, mich, Minute, mir, mit, möchte, Moment, muss, nach, nah, Nähe, Name, natürlich, neben, nehmen,
  nahm, nein, nett, neu, nicht, nichts, nie, noch, nun, nur, ob, oder, oh, ohne, ok, okay, Ort, paar, passieren, Person,
  richtig, rum, Sache, sagen, sah, sahen, Schatz, schauen, schon, sehen, sehr, sein, selbst, sich, sicher, sie, sind,
  so, sollte, sonst, spät, Stelle, Stunde, suchen, Tag, Tagebuch, tat, toll, treffen, traf, tun, über, überhaupt, um,
  und, ungefähr, uns, unser, unsere, unten, unter, unternehmen, unternommen, verbracht, verbringen, vergessen, viel,
  vielleicht, vom, von, vor, vorbei, vorher, vorhin, während, wann, war, waren, warum, was, weg, weil, weißt, welche,
  welchem, wem, wen, wenn, wer, wessen, wie, wieder, wieviel, will, wir, wirklich, wissen, wo, woher, wohin, wohl,
  wollte, womit, wurde, zeig, Zeit, ziemlich, zu, zum, zur, zurück, zusammen, Zusammenfassung, zwar
soft: >-
  abdrehen, abschalten, abstellen, alt, anlassen, anmachen, Ausflug, ausmachen, ausschalten, begrüßt, bestellt, blau,
  braun, drinnen, einladen, fahren, Fahrt, Flasche, fliegen, füttern, geflogen, gelb, geöffnet, geritten, gesessen,
  gesprochen, Glas, grau, grün, Gruppe, heiß, holen, hören, kalt, kaufen, lassen, laufen, ließ, offen, plaudern,
  probieren, reden, rot, saß, schließen, schlucken, schwarz, sitzen, spielen, sprechen, stehen, steigen, streicheln,
  Stück, Tasse, Teller, unterhalten, weiß, zumachen
titles: Herr, Herrn, Frau, Dr, Doktor, Schwester, Pfleger, Tante, Onkel, Bruder, Pater, Oma, Opa, der, die

topics:
  medicines: >-
    Medikamente | Medikament, Medizin, Arznei, Arzneimittel, Tablette, Pille, Kapsel, Tablettenbox, Pillendose, Dosis,
    Tropfen
  the cooker: der Herd | Herd, Herdplatte, Kochplatte, Ofen, Backofen, Gas, Gasherd
  the door: die Tür | Tür, Türe, Haustür, Wohnungstür, Hintertür, abschließen, zuschließen, absperren, zusperren
  a meal: eine Mahlzeit | Mahlzeit, essen, Imbiss, Snack, Happen, Brotzeit, Vesper, speisen
  breakfast: das Frühstück | Frühstück, Brunch
  lunch: das Mittagessen | Mittagessen, Mittagsmahl, Mittagstisch
  dinner: das Abendessen | Abendessen, Abendbrot, Nachtessen
  cooking: Kochen | kochen, Essen zubereiten, Essen machen
  a drink: ein Getränk | Getränk, trinken
  alcohol: Alkohol | Alkohol, Schnaps
  tea: Tee | Tee
  a pub or a bar: eine Kneipe oder eine Bar | Kneipe, Bar, Wirtshaus, Wirtschaft, Pub, Biergarten
  a café: ein Café | Café, Kaffeehaus, Konditorei, Teestube
  a restaurant: >-
    ein Restaurant | Restaurant, Gaststätte, Gasthaus, Gasthof, Lokal, Bistro, auswärts essen, essen gehen, essen
    gegangen
  a party: eine Feier | Feier, feiern, Fest, Party, Fete
  a shop: ein Geschäft | Geschäft, Laden, einkaufen, Einkauf, Besorgung, shoppen, etwas gekauft
  a supermarket: ein Supermarkt | Supermarkt, Discounter, Lebensmittel
  a chemist's: eine Apotheke | Apotheke, Drogerie
  a walk: ein Spaziergang | Spaziergang, spazieren, wandern, Wanderung, zu Fuß
  cycling: ein Fahrrad | Fahrrad, Rad, radeln, radfahren, Radtour, Fahrradtour, Radfahrer, Lenker
  a car: ein Auto | Auto, Wagen, Autofahrt, Autobahn, Pkw
  a train: ein Zug | Zug, Bahn, Eisenbahn, Zugfahrt, Bahnfahrt
  a bus: ein Bus | Bus, Reisebus, Omnibus, Busfahrt
  a plane: ein Flugzeug | Flugzeug, Flug, Flieger
  a journey: eine Reise | Reise, verreisen, Verkehrsmittel
  the outdoors: >-
    ein Ort im Freien | draußen, raus, rausgehen, hinausgehen, ausgehen, im Freien, frische Luft, außer Haus, aus dem
    Haus, Haus verlassen, unterwegs, vor der Tür
  the beach: der Strand | Strand, Meer, Küste, Ozean, Nordsee, Ostsee, an der See, an die See, Sand
  a park: ein Park | Park, Parkanlage, Grünanlage
  water: Wasser | am Wasser, ans Wasser, Ufer, Gewässer
  a lake: ein See | See, Teich, Weiher
  woods: ein Wald | Wald, Forst, Wäldchen
  the countryside: eine Landschaft | Landschaft, auf dem Land, aufs Land, Natur, im Grünen, ins Grüne
  a farm: ein Bauernhof | Bauernhof, Farm
  a town: eine Stadt | Stadt, Innenstadt, Altstadt, Stadtzentrum
  a garden: ein Garten | Garten, Hof
  home: Ihr Zuhause | zuhause, zu Hause, nach Hause, daheim, Heim, mein Haus, unser Haus
  an office: ein Büro | Büro, Arbeit, Arbeitsplatz, Schreibtisch
  a computer: ein Computer | Computer, Laptop, Rechner, PC
  a meeting: eine Besprechung | Besprechung, Vortrag, Präsentation, Seminar, Konferenz, Meeting
  a guided visit: eine Führung | Führung, Besichtigung, Rundgang, Reiseleiter
  a museum: ein Museum | Museum, Museen, Galerie, Ausstellung
  a church: eine Kirche | Kirche, Kapelle, Dom, Kathedrale, Gottesdienst
  a doctor: >-
    eine Arztpraxis | Arzt, Ärztin, Hausarzt, Hausärztin, Doktor, Dr, Praxis, Arztpraxis, Ärztehaus, Sprechzimmer,
    Sprechstunde, Klinik
  the hairdresser: ein Friseursalon | Friseur, Frisör, Friseurin, Friseursalon, Haarschnitt, Haare schneiden
  the cinema: ein Kino | Kino, Film
  music: Musik | Musik, Konzert
  television: ein Fernseher | Fernseher, fernsehen, TV, Glotze
  the phone: ein Telefon | Telefon, Handy, Smartphone, telefonieren, anrufen, Anruf
  reading: etwas zum Lesen | lesen, Lektüre
  a game: ein Spiel | Spiel
  sport: Sport | Sport
  exercise: Bewegung | Bewegung, Gymnastik, turnen, Training, trainieren, Übung
  swimming: ein Schwimmbad | schwimmen, Schwimmbad, Freibad, Hallenbad, Schwimmbecken
  singing: Gesang | singen, mitsingen, Gesang
  bed: ein Bett | Bett, aufstehen, aufwachen
  a rest: eine Ruhepause | ausruhen, Mittagsschlaf, Nickerchen, schlafen, hinlegen, Ruhepause
  housework: Hausarbeit | Hausarbeit, Haushalt, putzen, aufräumen, sauber
  the washing-up: der Abwasch | Abwasch, abspülen, spülen, Geschirr, Spülmaschine, Geschirrspüler
  the laundry: die Wäsche | Wäsche, Waschmaschine
  an animal: ein Tier | Tier, Vieh
  a pet: ein Haustier | Haustier
  the weather: das Wetter | Wetter
  fruit: Obst | Obst, Frucht
  children: Kinder | Kind
  grandchildren: Ihre Enkelkinder | Enkelkind
  family: Ihre Familie | Familie, Verwandte, Verwandtschaft, Angehörige
  mother: Ihre Mutter | Mutter, Mama, Mutti, Mami
  father: Ihr Vater | Vater, Papa, Vati, Papi
  husband: Ihr Mann | Ehemann, Mann, Gatte
  a neighbour: jemand aus der Nachbarschaft | Nachbar, Nachbarn, Nachbarin
  a colleague: jemand von der Arbeit | Kollege, Kollegin
  a carer: eine Pflegekraft | Pflegekraft, Pfleger, Pflegerin, Pflegedienst, Betreuer, Betreuerin

words: {
  insulin: Insulin, inhaler: Inhalator, antibiotic: Antibiotikum | Antibiotika, painkiller: Schmerzmittel | Ibuprofen,
  eye drops: Augentropfen, paracetamol: Paracetamol, aspirin: Aspirin,
  frying pan: Pfanne | Bratpfanne, takeaway: zum Mitnehmen, canteen: Kantine | Mensa, bake: backen, fry: braten,
  fried: frittieren, chop: schneiden | hacken, roast: rösten, pint: Pils, whisky: Whisky, gin: Gin, sherry: Sherry,
  pizzeria: Pizzeria,
  wedding: Hochzeit, birthday: Geburtstag, market: Markt | Wochenmarkt, baker: Bäcker, bakery: Bäckerei,
  mall: Einkaufszentrum, bought: kaufen, wander: bummeln | schlendern, taxi: Taxi, metro: U-Bahn | S-Bahn,
  underground: Untergrundbahn, airport: Flughafen, ferry: Fähre,
  street: Straße | Gasse, dune: Düne, stream: Bach, hills: Hügel, meadow: Wiese,
  allotment: Schrebergarten | Kleingarten | Gemüsegarten, hospital: Krankenhaus,
  nurse: Krankenschwester | Krankenpfleger, song: Lied, video call: Videoanruf, book: Buch,
  magazine: Zeitschrift | Illustrierte, gym: Fitnessstudio, yoga: Yoga, jog: joggen, bedroom: Schlafzimmer,
  vacuum: staubsaugen | Staub saugen, swept: fegen | kehren,
  bird: Vogel, puppy: Welpe, kitten: Kätzchen, rain: Regen, sunny: sonnig, sunshine: Sonne | Sonnenschein,
  windy: windig, storm: Gewitter | Sturm, cloudy: bewölkt | Wolke, melon: Melone, pear: Birne,
  grandson: Enkel | Enkelsohn, granddaughter: Enkelin | Enkeltochter, son: Sohn, daughter: Tochter,
  wife: Ehefrau | Frau, partner: Partner | Partnerin, brother: Bruder, sister: Schwester, niece: Nichte, nephew: Neffe,
  cousin: Cousin | Cousine, aunt: Tante, uncle: Onkel,
  sunset: Abendrot, sunrise: Sonnenaufgang, moon: Mond, leaves: Laub | Blatt, flower: Blume, tree: Baum,
  dog: Hündin | Hündchen, cat: Kater, bull: Stier | Kalb | Rind, lamb: Lamm, pony: Pony | Fohlen, pigs: Ferkel | Sau,
  hen: Henne | Hahn, eagle: Adler | Falke, sparrow: Spatz | Amsel | Meise, hare: Hase, deer: Hirsch, whale: Wal,
  toad: Kröte, goldfish: Goldfisch,
  windmill: Mühle, wind turbines: Windrad | Windkraftanlage, fortress: Festung, tower: Turm, ruins: Ruine,
  sculpture: Skulptur, monument: Denkmal, graffiti: Graffiti, pier: Steg, grave: Grab, swing: Schaukel | Rutsche,
  camping: Camping, art: Kunst, barrel: Fass, cliffs: Felsen, mountains: Gebirge, bouquet: Strauß, boats: Kahn,
  canoe: Kanu, yacht: Jacht, locomotive: Lokomotive | Lok, tram: Tram, motorbike: Moped, caravan: Wohnwagen,
  carriage: Kutsche,
  campfire: Feuer, fireplace: Kamin, procession: Prozession, costume: Kostüm, dance: Tanz, football: Fußball,
  rugby: Rugby, basketball: Basketball, volleyball: Volleyball, tennis: Tennis, golf: Golf, ski: Ski,
  skate: Schlittschuh, fishing: angeln, rowing: rudern, playing cards: Karte | Skat, chess: Schach,
  sudoku: Sudoku | Rätsel, billiards: Billard, bowling: kegeln, teddy: Teddybär, toy: Spielzeug,
  knitting: stricken | häkeln, sewing: nähen, paint: Malerei, drawing: zeichnen, album: Album,
  ironing: bügeln | Bügeleisen, mowing: mähen, watering: gießen, tools: Werkzeug, luggage: Gepäck, parcel: Päckchen,
  pancakes: Eierkuchen | Crêpe, spaghetti: Spaghetti | Lasagne, broth: Brühe, stew: Gulasch,
  sandwiches: Sandwich | Butterbrot | Stulle, burgers: Hamburger, prawn: Garnele, meat: Fleisch,
  roast chicken: Hähnchen, sausages: Wurst | Bratwurst, eggs: Ei | Rührei | Omelett, bread: Brötchen | Semmel,
  cake: Torte, biscuits: Plätzchen, ice cream: Eiscreme, oranges: Apfelsine | Mandarine, carrots: Möhre, corn: Mais,
  cappuccino: Cappuccino | Espresso, cocoa: Kakao, juice: Saft, champagne: Champagner, wine: Rotwein | Weißwein,
  kitchen: Küche, table: Tisch, room: Zimmer | Raum, living room: Wohnzimmer, dining room: Esszimmer,
  bathroom: Bad | Badezimmer, toilet: Toilette | Klo, shower: Dusche, shave: rasieren, teeth: Zahn, hair: Haar,
  mirror: Spiegel, window: Fenster, sofa: Sofa | Couch, armchair: Sessel, chair: Stuhl, cupboard: Schrank,
  shelves: Regal, fridge: Kühlschrank, microwave: Mikrowelle, sink: Waschbecken, pot: Topf, kettle: Wasserkocher,
  stairs: Treppe, elevator: Aufzug | Fahrstuhl, corridor: Flur | Korridor, entrance: Eingang, building: Gebäude,
  house: Haus, garage: Garage, terrace: Terrasse, balcony: Balkon, lawn: Rasen, grass: Gras, bench: Bank | Parkbank,
  path: Pfad | Fußweg, fence: Zaun, sky: Himmel, village: Dorf, square: Marktplatz, road: Landstraße,
  pavement: Gehweg | Bürgersteig, roadworks: Baustelle, car park: Parkplatz, petrol: Tankstelle | tanken,
  station: Bahnhof, platform: Bahnsteig, bus stop: Bushaltestelle | Haltestelle, ticket: Fahrkarte,
  library: Bibliothek | Bücherei, bookshop: Buchhandlung, post office: Postamt | Post, butcher: Metzger | Metzgerei,
  fishmonger: Fischladen, florist: Blumenladen, hardware: Baumarkt, newsagent: Kiosk, checkout: Kasse,
  cash machine: Geldautomat, money: Geld, launderette: Waschsalon, hotel: Hotel, theatre: Theater, zoo: Zoo | Tierpark,
  fair: Jahrmarkt | Kirmes, class: Kurs | Unterricht, school: Schule, brewery: Brauerei, dentist: Zahnarzt | Zahnärztin,
  optician: Optiker, physiotherapy: Physiotherapie | Krankengymnastik, blood pressure: Blutdruck,
  injection: Spritze | Impfung, hearing aid: Hörgerät, spectacles: Brille, wheelchair: Rollstuhl,
  walking frame: Rollator, crowd: Menschenmenge, waiter: Kellner, menu: Speisekarte,
  vegetable: Gemüse, milk: Milch, yoghurt: Joghurt, jam: Marmelade, pudding: Nachtisch | Pudding, dough: Teig,
  peel: schälen, clothes: Kleidung | Kleider, shirt: Hemd, shoe: Schuh, coat: Mantel, bag: Tasche,
  umbrella: Regenschirm, key: Schlüssel, letter: Brief, write: schreiben, calendar: Kalender, radio: Radio,
  news: Nachrichten, screen: Bildschirm, printer: Drucker, lamp: Lampe, rubbish: Müll | Abfall, recycling: Wertstoff,
  repair: reparieren, craft: basteln, weed: Unkraut, plant: Pflanze, prayer: beten, hug: umarmen, woman: Dame,
  black: schwarz, white: weiß, red: rot, green: grün, blue: blau, yellow: gelb, cup: Tasse, glass: Glas,
  bottle: Flasche, plate: Teller,
}
