# How German builds and reads a diary's sentences. Model-written, and unchecked by a native speaker.
# The English file explains each field. People and places go after the verb, and its pronoun.
shorthands:
  never: '(?!)'
  name: '(?:(?:Dr|Hr|Fr|St|Prof)\. )?(?!(?:Ich|Wir)\b)[^\W\da-zäöüß][^\s.,;:!?]*'
  full_name: '%name%(?: %name%)*'
  names: '%name%(?:(?: und|,)? %name%)*'
  preposition: '\b(?i:am|an|ans|auf|aus|bei|beim|durch|durchs|hinter|im|in|ins|nach|neben|über|um|vom|von|vor|zu|zum|zur)'
  article: '(?:der |die |das |dem |den )?'
  own: '(?:mein|unser)\w*'
  verb: '(?!(?:und|alle|beide|zwei|drei|selbst|auch)\b)[a-zäöüß]+\b'
  participle: '(?:[a-zäöü]*ge\w+(?:t|en)|[a-zäöü]\w+iert|(?:auf|vor|zu)?(?:be|ver|er|ent|über|unter)\w+(?:t|en)|sehen|lassen)'
  inverted: '^[a-zäöüß]+ (?:ich|wir|es)\b'
  # The gender of a name is that of its noun, and so is the preposition.
  im: '(?:park|garten|heim|haus|zentrum|café|cafe|restaurant|hotel|treff|laden|bad|büro|wald|zoo|kino|museum|theater|club|klub|verein|studio|saal|stift|supermarkt|baumarkt)'
  in_der: '(?:pflege|kirche|praxis|klinik|apotheke|schule|bibliothek|bücherei|bäckerei|brauerei|wohnung|stätte|halle|stube|straße|gasse|kneipe|residenz|werkstatt|kantine)'
  auf_dem: '(?:platz|markt|friedhof|bauernhof|campus)'
  am: '(?:[a-zäöü]see|\bsee|strand|bahnhof|hafen|ufer|teich)'

conjunction: [['', und]]

mentions:
  takes_names: '^(?!.* aufbewahrt\b)(Ich|Wir) %verb%'
  gets_sentence: '^(Es gab|Die Katze|Der Hund|Eine Pflegekraft|Jemand|Ich habe .* aufbewahrt)\b'
  insert_at: '^\w+ \w+(?: (?:mich|mir|uns)\b)?'
  someone: '\bmit (?P<who>(?P<one>jemandem)|anderen|mehreren Leuten|Leuten|Besuch|einer Gruppe)\b'
  has_company: '^Wir |\b(mit|jemande[mn]|Gesellschaft|zusammen)\b'
  venue: ' (?:zu Hause|drinnen|(?:im|in einem|in einer|in der|an einem) (?:Restaurant|Café|Kneipe|Bar|Geschäft|Laden|Supermarkt|Park|Büro|Gebäude|Gemeindesaal|Kirche|Ärztehaus|Krankenhaus|Museum|Fitnessstudio|Bahnhof))\b(?! oder)'
  named_outright: '%never%'
  home: ' zu Hause'
  with_names: mit {names}
  only_company: Ich war {company} zusammen
  only_place: Ich war
  one_was_there: '{names} war dabei.'
  several_were_there: '{names} waren dabei.'
  others: anderen
  others_as_subject: andere
  at_place:
    - ['(?i)^(zu ?hause|daheim|home)$', zu Hause]
    - ['^(am|an|auf|bei|beim|im|in) ', '{place}']
    - ['^[A-ZÄÖÜ]\w+s (Wohnung|Haus|Garten|Büro|Küche|Laden|Praxis)$', 'in {place}']
    - ['(?i)^(?:(?:der|das) )?(?P<place>(?:[\w-]*%im%|(?:haus|café|cafe|hotel|restaurant|gasthof)\b.*|[\w-]*%im% (?-i:[A-ZÄÖÜ]|am |an |zum |zur ).*))$', 'im {place}']
    - ['(?i)^(?:die )?(?P<place>[\w-]*%in_der%(?: (?-i:[A-ZÄÖÜ]|am |an |zum |zur ).*)?)$', 'in der {place}']
    - ['(?i)^(?:der )?(?P<place>[\w-]*%auf_dem%)$', 'auf dem {place}']
    - ['(?i)^(?:(?:der|das) )?(?P<place>[\w-]*%am%)$', 'am {place}']
  place_apart: 'Der Ort heißt {place}.'
  in_town: in {town}

details:
  saw:
    - ['^$', 'Ich habe {things} gesehen.']
    - [' gesehen\.$', '{clause}, und ich habe auch {things} gesehen.']
    - ['', '{clause}, und ich habe {things} gesehen.']
  there: &there [['^$', 'Es gab {things}.'], ['', '{clause}, und es gab {things}.']]
  there_were: *there
  plural: '%never%'
  clause: ', und (ich habe [^.]* gesehen|es gab [^.]*)'
  sentence: '%never%'
  head: '([A-ZÄÖÜ]\w{2,}?(?=(?:en|e|n)?\b)|\w+$)'
  head_ending: '(?:en|e|n|s)?'
  article: '^(?:eine?|der|die|das) '

summary:
  lower_case: '%never%'
  reorder: [['^Ich (%verb%)', '\1 ich'], ['^Wir (%verb%)', '\1 wir'], ['^Es (%verb%)', '\1 es']]
  after_lead: [['%inverted%', '{lead} {clause}'], ['', '{lead}: {clause}']]
  then: [['%inverted%', 'dann {clause}'], ['', 'danach: {clause}']]
  also: [['%inverted%', 'außerdem {clause}'], ['', 'außerdem: {clause}']]
  shared_subject: '(?=%inverted%)'

reading:
  abbreviation: '\b(?:Dr|Hr|Fr|St|Prof|Str|Nr|bzw|ca|usw|[^\W\d]|\d\d?)\.'
  capitalises_nouns: true
  first_names: >-
    Achim | Albert | Alex | Alexander | Alfred | Andrea | Andreas | Angela | Angelika | Anja | Anke | Ann | Anna | Anne | Annette |
    Anton | Barbara | Beate | Ben | Bernd | Bettina | Birgit | Brigitte | Bruno | Carl | Christa | Christian | Christine |
    Christoph | Clara | Claudia | Daniel | Daniela | David | Dieter | Dirk | Doris | Edith | Elena | Elisabeth | Elke | Emil |
    Emilia | Emma | Erich | Erika | Ernst | Erwin | Eva | Felix | Florian | Frank | Franz | Franziska | Frieda | Friedrich |
    Fritz | Gabi | Gabriele | Georg | Gerd | Gerda | Gerhard | Gertrud | Gisela | Greta | Günter | Hanna | Hannah | Hannelore |
    Hans | Harald | Heidi | Heike | Heinrich | Heinz | Helga | Helmut | Herbert | Hermann | Hilde | Horst | Ida | Ilse | Ines |
    Inge | Ingrid | Irene | Jakob | Jan | Jana | Jens | Joachim | Johanna | Johannes | Jonas | Josef | Julia | Jutta | Jörg |
    Jürgen | Kai | Karin | Karl | Katharina | Katja | Katrin | Kerstin | Klara | Klaus | Kurt | Lars | Laura | Lea | Lena | Leo |
    Leon | Lisa | Lotte | Luise | Lukas | Manfred | Manuela | Marco | Margarete | Maria | Marianne | Marie | Marion | Markus |
    Martha | Martin | Martina | Matthias | Max | Melanie | Mia | Michael | Monika | Moritz | Nicole | Nina | Noah | Norbert |
    Oliver | Oskar | Otto | Paul | Paula | Peter | Petra | Philipp | Rainer | Ralf | Renate | Richard | Robert | Rolf | Rudolf |
    Ruth | Sabine | Sandra | Sara | Sarah | Sebastian | Silke | Simon | Sofia | Sophie | Stefan | Stefanie | Susanne | Sven |
    Tanja | Theo | Thomas | Tim | Tobias | Tom | Ulrich | Ulrike | Ursula | Ute | Uwe | Volker | Walter | Werner | Wilhelm |
    Wolfgang
  company: '\bmit (?:%own% \w+,? )?(%full_name%(?:(?:,| und) %full_name%)*)|^(%full_name%) und ich\b|\b(?:habe|haben) (%full_name%(?: und %full_name%)?) (?:besucht|getroffen)'
  between_names: ', | und '
  possessive: '\b(?:bei|auf|in) %name%(?<=s)(?= [A-ZÄÖÜ])|\bbei %name%'
  place: '%preposition% %article%(%name%(?: (?:am |an der )?%name%)?)'
  before_place: '%preposition% %article%'
  before_thing: '\b(?:ein|eine|einen|den|die|das|habe|haben|gab|mit|und) '
  before_person: '(?:^|\b(?:mit|und|bei|zu|von|habe|haben) |, )'
  before_company: 'mit $'
  not_a_name: I | Ic | Ich | W | Wi | Wir
  before_names: {person: mit | bei | und, place: im | in der | bei}
  relations: >-
    Tochter | Sohn | Frau | Mann | Schwester | Bruder | Enkelin | Enkel | Enkelkindern | Familie | Freundin | Freund |
    Freunden | Nachbarin | Nachbarn | Pflegerin | Pfleger | Nichte | Neffen

recurring:
  whole_sentence: '^(?i:ich|wir) %verb%'
  # The perfect needs its participle, and "war" takes none.
  unfinished: '^\w+ (?:habe|haben|bin|sind)\b(?!.* %participle%\.$)|^\w+ (?:war|waren) .*\b%participle%\.$|\b(?:im|in|am|auf|bei|mit|der|dem|die|das|den|zum|zur)\.$'
  opening: Ich
  neutral: Ich | war | im | in | am | an | auf | der | dem
  plain: >-
    ich | wir | mich | mir | uns | ein | eine | einen | einem | einer | der | die | das | dem | den | mein | meine |
    meinem | meiner | etwas | im | in | ins | am | an | auf | bei | beim | zu | zum | zur | durch | mit | und | war |
    waren | habe | haben | hatte | hatten | bin | sind | gegangen | gewesen | gemacht | gesessen | verbracht | zeit
  of_the_hour: >-
    frühstück | gefrühstückt | mittag | mittagessen | abend | abendessen | abendbrot | morgen | vormittag | nachmittag |
    nacht | morgens | mittags | abends
  company: '\b(?:mit|und) (?:%names%|%own% \w+(?: %name%)?)|^%names% und ich\b|%names% (?:besucht|getroffen|angerufen)'

practice:
  whereabouts: '( (im|in|am|an|auf|bei) (?!.* (im|in|am|an|auf|bei) )(\w+ )?[A-ZÄÖÜ]\w+)?\.$'
  openings: Dann | Später | Heute | Heute Morgen | Am Nachmittag | Nach dem Essen | Auf dem Heimweg
  plural:
    - ['^Ich habe (mich|mir)\b', Wir haben uns]
    - ['^Ich habe\b', Wir haben]
    - ['^Ich bin\b', Wir sind]
    - ['^Ich war\b', Wir waren]
    - ['^Ich hatte\b', Wir hatten]
  links: ', und ich habe | , und es gab | , mit | und'
  with_people: >-
    Ich habe {person} besucht. | Ich habe {person} getroffen. | Ich habe mit {person} telefoniert. |
    Ich habe mit {person} gesprochen. | Ich habe auf {person} gewartet. | Ich habe mit {person} geplaudert. |
    Ich war bei {person} | Ich war mit {person} | Wir waren mit {person} | {person} war | {person} und ich waren
  with_things: >-
    Ich habe einen {thing} gesehen. | Ich habe {thing} gegessen. | Ich habe eine {thing} gekauft. |
    Ich habe {thing} gespielt. | Es gab {thing} | Wir hatten {thing}
  remarks: Es war schön | Es war kalt | Es war viel los | Ein schöner Tag | Mittagessen
  someone: jemandem
  own_relation:
    - ['^(Enkelkindern|Freunden)$', 'meinen {relation}']
    - ['^(Tochter|Frau|Schwester|Familie|Nichte|\w+in)$', 'meiner {relation}']
    - ['', 'meinem {relation}']
  titles: Dr. | Frau | Herrn | St. | Tante | Schwester
