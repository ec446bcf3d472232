# How Spanish questions are understood. Model-written, and unchecked by a native speaker.
# The English file explains each field.
shorthands:
  day: '(?P<day>[0-3]?\d)(?:º|o)?'
  year: '(?: (?:del? )?(?P<year>(?:19|20)\d\d))?'
  which_place: '\bqué (sitios?|lugar(es)?|ciudad(es)?|pueblos?)\b'
  question_word: '(?:qué|cuándo|dónde|adónde|quién(?:es)?|cuál(?:es)?|cómo|cuánt[oa]s?)'
  lead: '(?:(?:pero|y|oye) )?(?:(?:a|con|de|en|por|desde|hace) )?'
  relative: 'mamá|madre|papá|padre|abuel[oa]|yay[oa]'
  past_verb: "\\w{2,}(?:amos|imos|aba|aban|aron|ieron)|he|hemos|ha|han|había|hubo|fui|fue|fueron|era|iba|vi|vio|di\
    |hice|hizo|hacía|estuve|estuvo|anduve|tuve|tuvo|tenía|venir|pas[eo]|comí|bebí|salí|tomé|quedé|hablé|visité|cené\
    |desayuné|almorcé|compré|dejé|cerré|apagué|llamé|jugué|toqué|monté|cogí|conocí|encontré|paseé"

spelling:
  senses:
    # "Vino" is both "wine" and "came".
    - ['(?i)\b(qui[eé]n|alguien|nadie|cu[aá]ndo|que|no|me|hoy|ayer|veces|hij[oa]|herman[oa]|niet[oa]) vino\b',
      '\1 venir']
    - ['(^|[¿.] ?|\b(?!Tom|Beb|Hab|Hub|Compr|Prob|Serv|El |Un |Con )[A-ZÁÉÍÓÚ]\w+ )[Vv]ino(?= (?!tinto|blanco|y )\w)',
      '\1venir']
    - ['\bvino(?= a (?:ver|visit|comer|cenar|casa|cuidar|buscar))', venir]
    - ['(?i)\b(el|al|del) monte\b', '\1 montaña']
    # What someone else did is said as if one had done it oneself.
    - ['(?<=\w\w)ió\b', í]
    - ['(?<=\w\w)ó\b', é]
  letters: []
  accents: {a: [á], e: [é], i: [í], o: [ó], u: [ú, ü], n: [ñ]}
  sounds: [[v, b], ['z|c(?=[ei])', s], ['(?<!c)h', ''], [ll, y], ['qu|k', c], ['g(?=[ei])', j]]
  short_forms:
    {q: que, k: que, ke: que, qe: que, xq: por que, x: por, d: de, dnd: donde, cdo: cuando, qn: quien, kien: quien,
     tb: también, oy: hoy, ise: hice, hise: hice, ice: hice, anoxe: anoche, noxe: noche, aller: ayer, bi: vi,
     finde: fin de semana, antier: anteayer}
  # Snowball would make one word of puerta and puerto, of mar and marido, and of Mario and María.
  forms:
    - ['(?<=[aei]r)(?:me|nos|se|l[oa]s?)$', '']
    - ['^conduj(?:e|o|imos|eron)$', conducir]
    - ['^durm(?:i|io|iendo|ieron)$', dormir]
    - ['^le(?:i|ia|ido|imos|yo|ye|yendo)$', leer]
    - ['^nev(?:e|o|aba|ado|ando|ar)$', nieve]
    - ['^llov(?:i|io|ia|ido|iendo|er)$', lluvia]
    - ['^(com|beb|sal|conduc|volv|corr|dorm|escrib|perd|ocurr|cog)i[oa]$', '\1i']
    - ['(?<=\w{3})(?:ab)?amos$', ar]
    - ['(?<=\w{3})imos$', ir]
    - ['(?<=\w[aei]r)es$|(?<=[ui]s)es$', '']
    - ['(?<=\w\w[aeiou])s$', '']
    - ['(?<=\w{3})(?:ido|iendo|ieron|iste|er|ir)$', i]
    - ['(?<=\w{3})(?:aban?|aron|ando|ado|ar|e)$', '']
    - ['qu$|z$', c]
    - ['gu$', g]
  kept: marido, pescado, helado, partido, batido, cocido, ganado, andando, leer, cumple, mirlo, tenis
  snowball: false
  entries: [['$', ''], ['$', e], ['$', ar], ['$', r], ['$', ado], ['i$', er], ['i$', ido],
    ['c$', que], ['c$', z], ['c$', zar]]
  joins: []
  compounds: >-
    perrito caliente, coche aparcado, bicicleta aparcada, parada de autobús, tenis de mesa, juego de mesa,
    tren de juguete, máquina de coser, tienda de campaña, caseta de playa, chocolate caliente, montaña rusa, pavo real,
    fuegos artificiales, parque infantil, coche de caballos, castillo de arena, castillo hinchable, muñeco de nieve,
    cama elástica, carrito de la compra, patatas fritas, patatas de bolsa, lago helado, campo de juego, casa de,
    silla de ruedas, banco de trabajo, paseo marítimo, salón de té, quiosco de música, puesta de sol, zumo de naranja

rewrites:
  - ['\b(?:muy )?buen[oa]s (?:días|tardes|noches)\b', '']
  - ['\b(%weekday%) pasado\b', 'pasado \1']
  - ['\b(?:antes de anoche|anteanoche)\b', anteayer noche]
  - ['\banoche\b', ayer noche]
  - ['\besta (mañana|tarde|noche|madrugada)\b', 'hoy la \1']
  - ['\beste mediodía\b', hoy mediodía]
  - ['\b(?:12|doce) de la mañana\b', 12 pm]
  - ['\b(\d\S*|%number%) de la madrugada\b', '\1 am']
  # After these words, "mañana" is the morning. Anywhere else, it is tomorrow.
  - ['\b(la|las|una|media|aquella|esa|ayer|hoy|%weekday%) mañanas?\b', '\1 de_mañana']
  - ['\b(las?) (?P<number>\d\d?|%number%) y media\b', '\1 {number}:30']
  - ['\b(las?) (?P<number>\d\d?|%number%) y cuarto\b', '\1 {number}:15']
  - ['\b(las?) (?P<number>\d\d?|%number%) menos cuarto\b', '\1 {previous}:45']
  - ['\b(?P<number>%number%|primero)(?= de %month%)', '{number}']
  - ['\b(el|día) (?!una?\b)(?P<number>%number%)\b', '\1 {number}']
  - ['\b(?:del|entre el|desde el) (\d\d?) (?:al|y el|hasta el) (\d\d?) de (%month%)', 'entre \1 de \3 hasta \2 de \3']
  - ['\b(?:del|desde el) (\d\d?(?: de %month%)?|%weekday%) (?:al|hasta el) ', 'entre el \1 hasta el ']
  - ['\bqué tiempo\b|\b(?:buen|mal) tiempo\b', qué clima]
  - ['\bllamar?(?:e|ado|amos)? (?=al?\b)', 'llamar ']

times:
  words: >-
    ayer, anteayer, anoche, anteanoche, hoy, mañana, tarde, noche, mediodía, madrugada, semana, mes, meses, año, días,
    pasado, pasada, última, último, últimos, primera, antes, después, desde, entre, últimamente, recientemente, veces,
    frecuencia, quincena
  numbers: ['un[oa]?', dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce, trece, catorce, quince,
    dieciséis, diecisiete, dieciocho, diecinueve, veinte, 'veintiuno?', veintidós, veintitrés, veinticuatro, veinticinco,
    veintiséis, veintisiete, veintiocho, veintinueve, treinta, treinta y uno]
  ordinals: [primero]
  counts: {un par de: 2}
  few: '(?:un[oa]s (?:poc|cuant)[oa]s|un[oa]s|poc[oa]s|vari[oa]s)'
  units: {day: 'días?|noches?', week: 'semanas?', fortnight: 'quincenas?', month: 'mes(?:es)?', year: 'años?'}
  day_first: true
  weekday: '\b(?:(?P<last>pasado |último )|(?P<this>este ))?(?P<weekday>%weekday%)s?\b'
  feasts:
    nochebuena: [12, 24]
    '(?:en|día de|por) navidad': [12, 25]
    'nochevieja|(?:en )?fin de año': [12, 31]
    año nuevo: [1, 1]
    '(?:día de|en) reyes': [1, 6]
  days:
    date:
      - '%day% (?:de )?(?P<month>%short_month%)%year%'
      - '(?:d?el día|día|d?el) %day%(?: de este mes)?'
    # Julio and Abril are also people.
    month:
      - '(?P<month>%month%) (?P<last>pasado)'
      - '(?:(?:en|durante|mes de|este|(?P<last>pasado)) |(?<=desde )|^(?=\w+( \d+)?$))(?P<month>%month%)%year%'
    year: '(?:en|durante)(?: el)?(?: año)? (?P<year>(?:19|20)\d\d)'
    two_days_ago: 'anteayer|antes de ayer'
    ago: 'hace (?P<exactly>justo |exactamente )?(?:un[oa]s (?=%number% |\d))?(?P<count>%count%) (?P<unit>%unit%)'
    week_before_last: 'semana (?:antepasada|anterior a la pasada)'
    weekend_before_last: 'fin de semana (?:antepasado|anterior al pasado)'
    stretch:
      - '(?:últim|pasad|est)[oa]s (?P<count>%count%) (?P<unit>%unit%)'
      - '(?:en|durante) (?:el|la|este|esta) últim[oa] (?P<unit>%unit%)'
    last_weekend: 'fin de semana pasado|(?:pasado|último) fin de semana'
    weekend: fin de semana
    last_week: 'semana (?:pasada|anterior)|(?:pasada|última) semana'
    this_week: '(?:esta|mi|la) semana'
    last_month: 'mes (?:pasado|anterior)|(?:pasado|último) mes'
    this_month: este mes
    last_year: 'año (?:pasado|anterior)|pasado año'
    this_year: este año
    lately: 'últimamente|recientemente|hace poco|el otro día|(?:estos )?últimos días|estos días'
    yesterday: ayer
    today: hoy
  range: '\b(entre|hasta)\b'
  beside: '\b(?:(?P<since>desde|a partir)|(?P<before>antes)|después)(?: del?)?(?: el| la)?$'
  from_today: '\b(ayer|anteayer|anoche|hoy|hace|pasad[oa]s?|últim\w+|est[ae]|estos|recientemente|otro día)\b'
  parts:
    - {words: 'después de (?:comer|almorzar|la comida)|después del almuerzo', hours: [14, 20.5], said: después de comer}
    - {words: 'antes de (?:comer|almorzar|la comida)|antes del almuerzo', hours: [4, 14], said: antes de comer}
    - {words: 'después de (?:cenar|la cena)', hours: [21, 28], said: después de cenar}
    - {words: 'mediodía|hora de (?:comer|la comida)|hora del almuerzo', hours: [12, 16], said: a mediodía}
    - {words: 'hora de (?:cenar|la cena)', hours: [19.5, 24], said: a la hora de cenar}
    - {words: de_mañana, hours: [4, 13], said: por la mañana}
    - {words: '(?<!más )tardes?', hours: [13, 21], said: por la tarde}
    - {words: 'noches?', hours: [20, 28], said: por la noche}
    - {words: madrugada, hours: [4, 7], said: de madrugada}
  clock: "\\b(?:(?:(?P<before>antes de las?)|(?P<after>después de las?)|(?P<around>las|a la(?= una| 1))) )?\
    (?P<hour>%hour%)(?:[:.](?P<minute>[0-5]\\d))? ?(?:(?P<am>a ?m)|(?P<pm>p ?m)|(?P<oclock>en punto|h))?(?!\\S)"
  not_after_clock: 'veces|pastillas|cosas|personas'

asking:
  wishes:
    date: "^(?:(?:a|en) )?(?:qué|cuál es la) (?:día|fecha|mes|año)(?: de la semana)?(?: es| estamos| de)?(?: hoy\
      | ahora)?$"
    count: '\bcuánt[oa]s (?!personas)|\bqué frecuencia|\bcada cuánto|\bnúmero de veces|\ba menudo'
    when: "^%lead%cuándo\\b|\\b(?:dime|sabes|recuérdame|recuerdas|acuerdas de) cuándo\\b|\\bqué (?:hora|días?|fecha\
      |noche|tarde)\\b|\\bcuánto (?:tiempo|hace)\\b|\\bhace cuánto\\b"
    who: '(?<!^de )\bquién(?:es)?\b|\bqué (?:personas|gente|amig[oa]s)\b'
    where: '\ba?dónde\b|%which_place%'
    what: "^%lead%(?:qué|cuál(?:es)?)\\b|\\b(?:lo|dime|cuéntame|recuérdame|sabes|recuerdas) qué\\b\
      |\\bqué (?:%past_verb%)\\b(?: \\w+ndo)?$"
  identity: '^quién es (?!el |la |una? )|^cómo se llama mi '
  order: "\\b(?:(?P<first>primera vez|primer día|lo primero)|últim[oa]s?|más reciente|hace cuánto\
    |cuánto (?:tiempo )?hace)\\b"
  side: '\b(?:(?P<before>antes)|después)\b'
  dropped: '\b(?:frecuencia|a menudo|número|desde|entre|hasta|se llama|te (?=acuerdas|importa|suena)|más tarde)\b'
  which_place: '%which_place%'
  anyone: "\\b(?:alguien|nadie|visitas?(?! guiada)|invitad[oa]s?|amig[oa]s?|gente(?! disfrazada| en monopatín)\
    |compañía|sol[oa]|a solas)\\b"
  adverb: '\w{3}mente$'
  capital_makes_name: true
  wearer: "(?<!\\bcon )(?<!\\bcon mi )(?<!\\ba )(?<!\\ba mi )(?<!\\bde )(?<!\\bde mi )(?<!\\bes )(?<!\\bes mi )\
    (?<!venir )(?<!venir mi )(?<!venido )(?<!venido mi )(?<!llama mi )(?<!\\bmi )(?<!\\bla )(?<!\\bel )(?<!^(?=\\w+$))\
    \\b(?:mi |(?<!\\bcon )(?<!\\ba )(?<!\\bde )(?:la|el) )?(?P<relation>%relative%)\\b(?! (?:venir|allí|aquí|conmigo))"
  myself: yo
  opening: '%lead%(?:%question_word%|he|hemos|ha) '
  clause_end: '[.,;!?]\s|\s(?=¿)'
  points_back: '\b(?:eso|ello|allí|lo (?:vi|hice)|(?:fue|era|estaba|pas[eo])$)'
  future: "\\b(?:mañana|próxim[oa]|(?:que|cuándo) vienen?|(?:voy|vamos|va) a \\w+r|\\w+[aeid]remos|iremos|iré|haré|veré|vendré\
    |(?:ir|ser|har|habr|vendr|tendr|llover|nevar|estar|pasar)án?|(?:comer|cenar|estar|tendr|saldr)é)\\b"
  how_to: '\bcómo (?:se (?!llama)|puedo|hago|debo)|^(?:puedo|podemos|debo|debería|tengo que)\b(?! ver)'
  past: '\b(?:%past_verb%|yo|mis?|nos|me (?!dices|cuentas)|nuestr[oa]s?|conmigo|fotos?|hace cuánto|cuánto hace)\b'
  present: '\b(?:soy|estoy|estamos|somos|tengo|me llamo|vivo)\b'
  is_so: '\b(?:es|son|están?|hay)\b'
  general: "\\b(?:es|son|soy|estoy|estás|están?|eres|tengo|hay|tú|cómo|por qué|cuánt[oa]s?|chiste|pon|enciende|apaga\
    |llama|ayuda)\\b"

relation:
  - ['^(?i:mi) (?P<relation>.+)', '{name} es su {relation}.']
  - ['^(?P<relation>(?i:una?|el|la|su|nuestr[oa]) .+|[a-zá-úñ]+ de .+)', '{name} es {relation}.']
  - ['^(?P<relation>(?!my )[a-zá-úñ].*)', '{name} es su {relation}.']
  - ['(?P<relation>.+)', '{name} figura como «{relation}».']
unlisted: 'algo como «{word}»'
article: '(?:una?|unos|unas|el|la|los|las) '

unsearched: >-
  a, al, algún, alguna, busca, con, cuál, cuándo, de, del, día, dónde, el, en, enséñame, es, estuve, estuvimos, foto,
  fotos, fue, fui, fuimos, ha, había, he, hemos, hice, hicimos, la, las, lo, los, me, mi, mis, muéstrame, nos, o, para,
  por, qué, quién, se, su, un, una, unas, unos, ver, vez, vi, vimos, visto, y, yo
fillers: >-
  a, acabar, acaso, acerca, acompañar, acordar, acuerdas, acuerdo, actividad, además, adiós, adónde, ah, ahí, ahora, al,
  algo, alguien, algún, alguna, alguno, allá, allí, alrededor, amor, andar, anduve, anduvimos, ante, aquel, aquella,
  aquello, aquí, así, asistir, aún, aunque, ay, ayuda, ayudar, bastante, bien, bonita, bonito, buen, buena, bueno,
  busca, buscar, cada, cariño, casa de, casi, cerca, cielo mío, cierto, claro, coger, cómo, comprobar, con, conmigo,
  conocer, contar, contigo, cosa, creer, creo, cuál, cuándo, cuánta, cuánto, cuenta, cuéntame, dar, dado, de, deber,
  decir, dedicar, del, delante, dentro, describe, detrás, di, día, diario, dices, dicho, dije, dijo, dime, dimos, dio,
  disfrutar, divertido, dónde, duda, durante, e, eh, el, ella, ello, empezar, en, encontrar, enseña, enseñar, enséñame,
  entonces, entrar, era, eran, eres, es, esa, ese, eso, especial, esta, estar, están, esto, estoy, estuve, estuvieron,
  estuvimos, estuvo, exacta, exacto, favor, fecha, foto, fotografía, frente, fue, fueron, fui, fuimos, gracias, gran,
  grande, gustar, gustaría, ha, haber, háblame, había, habían, hacer, hace, hacia, hago, han, has, hay, he, hecho,
  hemos, hice, hicieron, hicimos, hizo, hola, hora, hubo, iba, íbamos, idea, ido, imagen, importa, importante,
  interesante, ir, junta, junto, justo, la, lado, las, le, lejos, les, lifelog, llegar, llevar, llevo, lo, los, luego,
  lugar, mal, más, me, mejor, memoria, menos, mi, mía, mientras, minuto, mío, mirar, mis, misma, mismo, momento,
  mostrar, mucha, mucho, muéstrame, muy, nada, necesito, ni, ningún, ninguna, no, nos, nosotras, nosotros, nuestra,
  nuestro, nueva, nuevo, nunca, o, ocasión, ocurrir, olvidar, os, otra, otro, oye, par, para, parecer, parte, pasar,
  paso, pensar, pequeña, pequeño, perdón, perdona, pero, persona, poca, poco, poder, podría, podrías, poner, por, porfa,
  porque, pronto, pude, puede, puedes, puedo, pues, puse, qué, quedar, querer, querida, querido, quién, quiero,
  quisiera, quizá, rato, recordar, recuerda, recuérdame, recuerdas, recuerdo, regresar, resumen, resumir, saber, sabes,
  sacar, se, seguir, segura, seguro, ser, si, sido, siempre, sin, sitio, sobre, son, soy, su, suceder, suena, sus, tal,
  también, tampoco, tan, tanto, temprano, tener, tenía, tengo, terminar, tiempo, tipo, toda, todavía, todo, tomar, tomo,
  tras, tu, tuve, tuvimos, tuvo, u, un, una, uno, usar, usado, usamos, usé, usted, va, vale, vamos, varias, varios,
  veía, venir, ver, verdad, vez, vi, viendo, vieron, vimos, vine, vinieron, vio, visitar, visto, volver, voy, vuelta,
  vuelto, y, ya, yendo, yo
soft: >-
  abierta, abierto, abrir, acariciar, amarilla, amarillo, apagada, apagar, azul, bajar, blanca, blanco, botella,
  caliente, cerrada, cerrar, charlar, comprar, copa, cruzar, dar de comer, dejar, dejo, echar, encender, encendida,
  escuchar, fría, frío, gris, grupo, hablar, invitar, jugar, marrón, montar, negra, negro, oí, oído, oír, pedir, plato,
  probar, puesta, puesto, recoger, roja, rojo, saludar, sentada, sentar, subir, taza, tinto, tocar, traer, trozo, vaso,
  verde, vieja, viejo, volar, volo
titles: sr, sra, srta, señor, señora, don, doña, dr, dra, doctor, doctora, tío, tía, primo, prima, sor, padre, el, la

topics:
  medicines: >-
    medicinas | medicina, medicamento, medicación, pastilla, píldora, comprimido, cápsula, pastillero, dosis, receta
    médica
  the cooker: >-
    los fogones | fogón, fuego, hornillo, horno, gas, vitrocerámica, vitro, quemador, apagar la cocina, cocina
    encendida, cocina apagada, cocina de gas
  the door: >-
    la puerta | puerta, puerta de casa, puerta de la calle, puerta principal, cerrar con llave, echar la llave, cerrojo,
    cerrar la casa
  a meal: una comida | comida, comer, merienda, merendar, tentempié, aperitivo, picar algo, bocado, algo de comer
  breakfast: el desayuno | desayuno, desayunar
  lunch: el almuerzo | almuerzo, almorzar, comida del mediodía
  dinner: la cena | cena, cenar, ceno
  cooking: algo cocinándose | cocinar, guisar, preparar comida, preparar la comida, hacer la comida
  a drink: una bebida | bebida, beber, trago, refresco
  alcohol: alcohol | alcohol, licor
  tea: té | té, infusión
  a pub or a bar: un bar | bar, taberna, pub, tasca, mesón
  a café: una cafetería | cafetería, salón de té
  a restaurant: un restaurante | restaurante, comer fuera
  a party: una fiesta | fiesta, celebración, celebrar, festejo
  a shop: una tienda | tienda, comercio, compra, de compras, comprar algo
  a supermarket: un supermercado | supermercado, súper, hipermercado, ultramarinos
  a chemist's: una farmacia | farmacia, botica
  a walk: >-
    un paseo | paseo, pasear, caminar, caminata, a pie, andando, senderismo, dar una vuelta, di una vuelta, dimos una
    vuelta
  cycling: una bicicleta | bicicleta, bici, ciclismo, ciclista, pedalear, manillar
  a car: un coche | coche, auto, automóvil, conducir, autopista
  a train: un tren | tren, ferrocarril, cercanías
  a bus: un autobús | autobús, bus, autocar, guagua
  a plane: un avión | avión, vuelo, aeroplano
  a journey: un viaje | viaje, transporte
  the outdoors: >-
    un lugar al aire libre | salir, salir de casa, salir a la calle, fuera, afuera, fuera de casa, aire libre, tomar el
    aire
  the beach: la playa | playa, mar, costa, orilla del mar, océano, paseo marítimo, arena
  a park: un parque | parque
  water: agua | el agua, al agua, orilla
  a lake: un lago | lago, laguna, estanque, embalse
  woods: un bosque | bosque, pinar, arboleda
  the countryside: el campo | campo, naturaleza
  a farm: una granja | granja, corral, cortijo
  a town: una ciudad | ciudad, centro de la ciudad, casco antiguo
  a garden: un jardín | jardín, patio
  home: su casa | casa, hogar
  an office: una oficina | oficina, trabajo, trabajar, despacho, escritorio
  a computer: un ordenador | ordenador, portátil, computadora
  a meeting: una reunión | reunión, presentación, conferencia, seminario, congreso
  a guided visit: una visita guiada | visita guiada, guía, excursión
  a museum: un museo | museo, galería, exposición
  a church: una iglesia | iglesia, capilla, catedral, misa, parroquia, ermita
  a doctor: >-
    una consulta médica | médico, médica, doctor, doctora, dr, dra, consulta, ambulatorio, centro de salud, clínica
  the hairdresser: una peluquería | peluquería, peluquero, peluquera, barbero, barbería, corte de pelo, cortar el pelo
  the cinema: un cine | cine, película, peli
  music: música | música, concierto
  television: un televisor | televisión, tele, televisor, tv
  the phone: un teléfono | teléfono, móvil, llamada, llamar, llamar por teléfono
  reading: algo para leer | leer, lectura
  a game: un juego | juego, partida
  sport: deporte | deporte
  exercise: ejercicio | ejercicio, gimnasia, entrenar
  swimming: una piscina | nadar, natación, piscina
  singing: gente cantando | cantar, canto
  bed: una cama | cama, levantar, despertar, acostar
  a rest: un descanso | descanso, descansar, siesta, dormir, tumbar
  housework: tareas de casa | tarea, limpiar, limpieza, ordenar
  the washing-up: platos por fregar | fregar, fregar los platos, lavar los platos, los platos, lavavajillas
  the laundry: la colada | colada, lavadora, lavar la ropa
  an animal: un animal | animal, bicho, fauna, ganado
  a pet: una mascota | mascota, animal de compañía
  the weather: el tiempo que hacía | clima
  fruit: fruta | fruta
  children: niños | niño, niña, crío, cría, chaval
  grandchildren: sus nietos | nietos y nietas, nietecito, nietecita
  family: su familia | familia, familiar, pariente
  mother: su madre | madre, mamá
  father: su padre | padre, papá
  husband: su marido | marido, esposo
  a neighbour: alguien del vecindario | vecino, vecina
  a colleague: alguien del trabajo | compañero, compañera, colega
  a carer: alguien que le cuida | cuidador, cuidadora, auxiliar, ayuda a domicilio

words: {
  insulin: insulina, inhaler: inhalador, antibiotic: antibiótico, painkiller: analgésico | calmante | ibuprofeno,
  eye drops: colirio | gotas, paracetamol: paracetamol, aspirin: aspirina,
  frying pan: sartén, takeaway: para llevar, canteen: comedor colectivo | cantina, bake: hornear, fry: freír,
  fried: frito | frita, chop: picar | trocear, roast: asar | asado, pint: caña | pinta, whisky: whisky, gin: ginebra,
  sherry: jerez, pizzeria: pizzería,
  wedding: boda, birthday: cumpleaños | cumple, market: mercado | mercadillo, baker: panadero | panadera,
  bakery: panadería | pastelería, mall: centro comercial, bought: comprar, wander: deambular, taxi: taxi, metro: metro,
  underground: suburbano, airport: aeropuerto, ferry: ferri | transbordador,
  street: calle, dune: duna, stream: arroyo, hills: colina | sierra, meadow: prado | pradera,
  allotment: huerto | huerta, hospital: hospital | urgencias, nurse: enfermera | enfermero, song: canción,
  video call: videollamada, book: libro | novela, magazine: revista, gym: gimnasio, yoga: yoga, jog: correr,
  bedroom: dormitorio, vacuum: aspirar, swept: barrer,
  bird: pájaro | ave, puppy: cachorro, kitten: gatito, rain: lluvia, sunny: soleado, sunshine: sol, windy: hacer viento,
  storm: tormenta, cloudy: nublado | nube, melon: melón, pear: pera,
  grandson: nieto, granddaughter: nieta, son: hijo, daughter: hija, wife: esposa | mujer, partner: pareja,
  brother: hermano, sister: hermana, niece: sobrina, nephew: sobrino, cousin: primo | prima, aunt: tía, uncle: tío,
  rainbow: arco iris, sunset: atardecer | ocaso | anochecer, sunrise: amanecer, moon: luna, leaves: hoja, flower: flor,
  tree: árbol, dog: perra | perrito, cat: gata, bull: toro | ternero, lamb: cordero, pony: pony | yegua | potro,
  pigs: cochino, hen: gallo, goose: oca, eagle: águila | halcón, sparrow: gorrión | mirlo, hare: liebre, deer: corzo,
  whale: ballena, toad: sapo, aquarium: acuario, goldfish: pez,
  windmill: molino, wind turbines: turbina | molino eólico, fortress: fortaleza, tower: torre, ruins: ruina,
  sculpture: escultura, monument: monumento, graffiti: grafiti, pier: embarcadero, grave: tumba,
  swing: columpio | tobogán, camping: camping | acampada, art: pintura | arte, organ: órgano,
  barrel: barril | barrica | tonel, cliffs: roca, vineyard: viña, bouquet: ramo, mushrooms: champiñón,
  boats: barca | bote | lancha, canoe: canoa | piragua, yacht: yate, locomotive: locomotora, motorbike: motocicleta,
  caravan: caravana, carriage: carruaje,
  fireworks: petardo, campfire: fogata, fireplace: chimenea, procession: procesión | cabalgata, costume: disfraz,
  carousel: carrusel, barbecue: parrillada, band: banda, dance: baile, football: fútbol, rugby: rugby,
  basketball: baloncesto, volleyball: voleibol, tennis: tenis, golf: golf, ski: esquí | esquiar, skate: patinar,
  fishing: pescar | pesca, rowing: remar | remo, surf: surf, playing cards: naipe | baraja | las cartas, chess: ajedrez,
  jigsaw: rompecabezas | puzzle, sudoku: sudoku, table tennis: tenis de mesa | ping pong, bowling: bolera | petanca,
  teddy: peluche | osito, toy: juguete, knitting: tejer | ganchillo | hacer punto, sewing: coser | costura,
  paint: pintar, drawing: dibujo | dibujar, album: álbum, ironing: planchar | plancha, mowing: segar, watering: regar,
  tools: herramienta, luggage: equipaje, trolley: carrito,
  pancakes: crep | crepe | panqueque, spaghetti: espagueti | macarrones | lasaña, broth: caldo,
  stew: cocido | estofado | lentejas, lettuce: lechuga, sandwiches: sándwich | bocata, prawn: gamba | mejillón,
  meat: carne, roast chicken: pollo, sausages: chorizo, eggs: tortilla, cake: pastel | bizcocho | magdalena,
  oranges: mandarina, corn: maíz, cappuccino: capuchino, cocoa: cacao, juice: zumo, champagne: cava,
  kitchen: cocina, table: mesa, room: habitación | sala, living room: salón | sala de estar, dining room: comedor,
  bathroom: baño | aseo, toilet: váter | retrete, shower: ducha | duchar, shave: afeitar, teeth: diente, hair: pelo,
  mirror: espejo, window: ventana, sofa: sofá, armchair: sillón, chair: silla, cupboard: armario, shelves: estantería,
  fridge: nevera | frigorífico, microwave: microondas, sink: fregadero | lavabo, pot: olla | cazuela, kettle: hervidor,
  stairs: escalera, elevator: ascensor, corridor: pasillo, entrance: entrada, building: edificio, garage: garaje,
  terrace: terraza, balcony: balcón, lawn: césped, grass: hierba, bench: banco, path: camino | sendero, fence: valla,
  sky: cielo, village: pueblo, square: plaza, road: carretera, pavement: acera, roadworks: obras,
  car park: aparcamiento | parking, petrol: gasolinera | gasolina, station: estación, platform: andén,
  bus stop: parada de autobús | parada, ticket: billete,
  library: biblioteca, bookshop: librería, post office: correos, butcher: carnicería, fishmonger: pescadería,
  florist: floristería, hardware: ferretería, newsagent: quiosco, checkout: caja del supermercado, cash machine: cajero,
  money: dinero, launderette: lavandería, hotel: hotel, theatre: teatro, zoo: zoo | zoológico, fair: feria,
  class: clase, school: colegio | escuela, brewery: cervecería, dentist: dentista, optician: óptica,
  physiotherapy: fisioterapia | fisio | fisioterapeuta, blood pressure: tensión | tensiómetro,
  injection: inyección | vacuna, hearing aid: audífono, spectacles: gafas, wheelchair: silla de ruedas,
  walking frame: andador, crowd: multitud, waiter: camarero | camarera, menu: menú,
  vegetable: verdura, milk: leche, yoghurt: yogur, jam: mermelada, pudding: postre, dough: masa, peel: pelar,
  clothes: ropa, shirt: camisa, shoe: zapato, coat: abrigo, bag: bolso | bolsa, umbrella: paraguas, key: llave,
  write: escribir, calendar: calendario, radio: radio, news: noticias | telediario, screen: pantalla,
  printer: impresora, lamp: lámpara, rubbish: basura, recycling: reciclaje | reciclar, repair: reparar | arreglar,
  craft: manualidades, weed: malas hierbas, plant: planta, prayer: rezar, hug: abrazo | abrazar, man: hombre,
  woman: señora,
  black: negro | negra, white: blanco | blanca, red: rojo | roja, green: verde, blue: azul, yellow: amarillo | amarilla,
  cup: taza, glass: vaso | copa, bottle: botella, plate: plato,
}
