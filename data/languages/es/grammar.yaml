# How Spanish builds and reads a diary's sentences. Model-written, and unchecked by a native speaker.
# The English file explains each field. No form here depends on anyone's gender.
shorthands:
  never: '(?!)'
  name: '(?:(?:Dra?|Sra?|Srta|Dña|D|Sta|Sto)\. )?[^\W\da-záéíóúüñ][^\s.,;:!?]*'
  full_name: '%name%(?: %name%)*'
  names: '%name%(?:(?: y| e|,)? %name%)*'
  preposition: '\b(?i:a|al|ante|bajo|de|del|desde|en|entre|hacia|hasta|para|por|sobre|tras)'
  article: '(?:el |la |los |las )?'
  # A verb in the first person of the past. Short names such as José and Noé end in the same way.
  first_person: '(?:(?:[Mm]e|[Nn]os) \w+|(?![Jj]osé\b|[Rr]ené\b|[Nn]oé\b|[Cc]afé\b|[Aa]quí\b|[Aa]llí\b|[Aa]sí\b|[Aa]hí\b|[Bb]ebé\b)\w{2,}(?:é|í|amos|imos)|(?i:estuve|anduve|tuve|hice|fui|vi|di|dimos|vimos|puse|dije|conduje|traje|vine|me entretuve))\b'

conjunction: [['(?i)^h?[ií](?![aeo])', e], ['', y]]

mentions:
  takes_names: '^%first_person%'
  gets_sentence: '^(Hubo|Había|El (gato|perro) me|Alguien (me|vino)) '
  insert_at: '$'
  someone: '\b(?:con|a) (?P<who>(?P<one>alguien|otra persona)|otras personas|varias personas|gente|unas visitas|un grupo(?: de personas)?)\b'
  has_company: '^(Nos )?\w+(amos|imos)\b|\b(con|alguien|compañía)\b'
  venue: ' (?:en casa|de casa|en un lugar cerrado|(?:en|dentro de) (?:una?|el|la) (?:restaurante|cafetería|taberna|bar|tienda|supermercado|parque|oficina|edificio|centro social|iglesia|centro de salud|hospital|museo|gimnasio|estación))\b(?! (?:de|infantil|o) ?)'
  named_outright: '%never%'
  home: ' (?:en|de) casa\b'
  with_names: con {names}
  only_company: Estuve {company}
  only_place: Estuve
  one_was_there: '{names} estuvo allí.'
  several_were_there: '{names} estuvieron allí.'
  others: otras personas
  others_as_subject: otras personas
  at_place:
    - ['(?i)^(en |mi |nuestra )?(casa|hogar|home)$', en casa]
    - ['^en ', '{place}']
    - ['^(?i:centro|parque|bar|café|restaurante|hospital|club|mercado|supermercado|gimnasio|huerto|piso|colegio|hotel|museo|ambulatorio|jardín|pueblo|taller|trabajo|hogar)\b', 'en el {place}']
    - ['^(?i:residencia|iglesia|parroquia|playa|plaza|farmacia|peluquería|biblioteca|cafetería|tienda|clínica|piscina|oficina|panadería|estación|granja|cervecería)\b', 'en la {place}']
    - ['', 'en {place}']
  place_apart: 'Fue en {place}.'
  in_town: en {town}

details:
  saw:
    - ['^$', 'Vi {things}.']
    - ['^Vi ', '{clause}, y también vi {things}.']
    - ['', '{clause}, y vi {things}.']
  there: &there [['^$', 'Había {things}.'], ['', '{clause}, y había {things}.']]
  there_were: *there
  plural: '%never%'
  clause: ', y (también vi|vi|había) [^.]*'
  sentence: '%never%'
  head: '^(?:(?:una?|unos|unas|el|la|los|las|alguien(?: jugando al?| haciendo| en)?) )?(\w{2,}?)(?:e?s)?\b'
  head_ending: '(?:e?s?)'
  article: '^(?:una?|unos|unas) '

summary:
  lower_case: '^(?:%first_person%|(?:Yo|El|La|Los|Las|Un|Una|Unos|Unas|Mi|Mis|Nuestr[oa]s?|Hubo|Había|Alguien|Vino|Vinieron|Hoy)\b)'
  reorder: []
  after_lead: [['', '{lead}, {clause}']]
  then: [['', 'luego {clause}']]
  also: [['', 'además {clause}']]
  shared_subject: '^(?=%first_person%)'

reading:
  abbreviation: '\b(?:Dra?|Sra?|Srta|Dña|Sta|Sto|Prof|Avda|[^\W\d])\.'
  capitalises_nouns: false
  company: '\b(?:con|(?i:vi|vimos|visité|visitamos|saludé|encontré) a) (?:mi \w+,? )?(%full_name%(?:(?:,| y| e) %full_name%)*)|^(%full_name%) y yo\b'
  between_names: ', | y | e '
  possessive: '(?<=\bde )%name%'
  place: '%preposition% %article%((?:casa de )?%name%(?: (?:de |del |de la )?%name%)*)'
  before_place: '%preposition% %article%'
  before_thing: '\b(?i:una?|unos|unas|el|la|los|las|vi|vimos|había|comí|comimos|tomé|tomamos|con|y) '
  before_person: '(?:^|\b(?:con|y|e|a|de) |, )'
  before_company: 'con $'
  not_a_name: Yo
  before_names: {person: con | a | de, place: en | a | por}
  relations: >-
    hija | hijo | mujer | marido | hermana | hermano | nieta | nieto | nietos | familia | amiga | amigo | amigos |
    vecina | vecino | cuidadora | cuidador | sobrina | sobrino

recurring:
  whole_sentence: '^%first_person%'
  unfinished: '\b(?:en|a|al|de|del|con|por|el|la|una?)\.$'
  opening: Estuve
  neutral: Estuve | en | el | la
  plain: >-
    yo | me | nos | un | una | unos | unas | el | la | los | las | mi | mis | nuestro | nuestra | algo | en | a | al |
    de | del | por | para | con | y | estuve | estuvimos | fui | fuimos | tuve | tuvimos | pasé | pasamos | rato |
    senté | sentamos | tomé | tomamos | vi | vimos | hice | hicimos
  of_the_hour: >-
    desayuno | desayuné | desayunamos | desayunar | almuerzo | almorcé | almorzamos | almorzar | merienda | merendé |
    merendamos | merendar | cena | cené | cenamos | cenar | mañana | tarde | noche
  company: '\b(?:con|y|e|(?i:vi|vimos|visité|visitamos|llamé|llamamos) a) (?:%names%|(?:mis?|nuestr[oa]s?) \w+(?: %name%)?)|^%names% y yo\b'

practice:
  whereabouts: '( (en|por|junto a) (?!.* (en|por|junto a) ).*)?\.$'
  openings: Luego | Después | Hoy | Esta mañana | Por la tarde | Después de comer | De vuelta a casa
  plural:
    - ['^Estuve\b', Estuvimos]
    - ['^Fui\b', Fuimos]
    - ['^Vi\b', Vimos]
    - ['^Di\b', Dimos]
    - ['^Hice\b', Hicimos]
    - ['^Tuve\b', Tuvimos]
    - ['^Almorcé\b', Almorzamos]
    - ['^Me senté\b', Nos sentamos]
    - ['^(\w+g)ué\b', '\1amos']
    - ['^(\w+[^uc])é\b', '\1amos']
    - ['^(\w+[^e])í\b', '\1imos']
  links: ', y vi un | , y vi | , y había | , con | bajo un | y'
  with_people: >-
    Vi a {person} | Visité a {person} | Llamé a {person} | Ayudé a {person} | Hablé con {person} | Esperé a {person} |
    Fui a ver a {person} | Quedé con {person} | Estuve con {person} | Fui con {person} | Salí con {person} |
    Me senté con {person} | Paseé con {person} | Charlé con {person} | Merendé con {person} | Vino {person} |
    {person} y yo estuvimos
  with_things: >-
    Vi un {thing} | Tomé un {thing} | Comí {thing} | Compré una {thing} | Hice un {thing} | Jugué al {thing} |
    Disfruté del {thing} | Miré la {thing}
  remarks: Fue muy bonito | Hacía frío | Había mucha gente | Un buen día | Lo pasé muy bien | Comida
  someone: alguien
  own_relation: [['s$', 'mis {relation}'], ['', 'mi {relation}']]
  titles: Dr. | Dra. | Sr. | Sra. | doña | tía
