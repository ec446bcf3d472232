# The words by which questions are understood. Model-written; docs/questions.md explains the fields.
# Commas part phrases. A word stands for its regular forms too.
# A search drops only these, since the text model can use any word that describes.
asking: >-
  a an and any are at by day did do does find for from get go going gone had has have how i in is it me my of on or our
  photo photos picture pictures s saw see seen show some that the there time to us visit was we went were what when
  where which who with you
fillers: >-
  a, able, about, accompany, across, activity, actually, admire, afterwards, again, ago, ah, all, along, already, also,
  although, am, amazing, an, and, another, any, anybody, anymore, anyone, anything, anyway, anywhere, apart, are, aren,
  around, arrive, as, at, attend, away, back, be, beautiful, because, been, began, begin, behind, being, believe,
  beside, besides, big, bit, both, bother, bump, busy, but, by, called, came, can, cannot, cant, certain, chance, check,
  clock, come, could, couldn, couple, d, daily, darling, date, day, dear, describe, diary, did, didn, didnt, do, does,
  doesn, doing, don, done, dont, down, due, during, each, earlier, early, either, else, end, enjoy, er, erm, even, ever,
  every, everything, exact, exactly, exciting, explore, far, feel, felt, few, find, finish, for, forget, forgot,
  forgotten, friend, from, full, fun, get, get up to, give, go, going, going on, gone, good, got, got up to, gotten,
  great, guess, had, hadn, hang, happen, has, hasn, have, haven, havent, he, head, heard of, hello, help, her, here,
  hey, hi, highlight, him, his, hmm, hour, how, huge, i, id, idea, if, im, in, interesting, into, is, isn, it, its, ive,
  join, just, keep, kept, kind, kind of, know, large, late, later, let, lifelog, like, list, little, ll, local, long,
  look, look like, lot, lots, love, lovely, m, made, make, manage, many, may, maybe, me, mean, meet, memorable, met,
  might, mine, minute, moment, more, most, much, must, my, myself, name, near, nearby, need, new, next to, nice, no,
  not, notice, now, o, occasion, of, off, oh, ok, okay, on, once, one, only, onto, or, other, our, ours, ourselves, out,
  over, part, pass, past, people, perhaps, person, photo, photograph, pic, picture, piece, place, please, plenty, pls,
  point, pop, pretty, proper, properly, put, quite, ran into, rather, re, reach, really, recall, recap, record,
  remember, remind, return, right, rough, round, s, safe, said, same, saw, say, see, seem, seen, several, share, she,
  should, show, since, small, so, some, somebody, someone, something, sometime, sometimes, somewhere, sorry, sort,
  special, spend, spent, spot, start, stay, still, stop, stuff, summarise, summarize, summary, suppose, sure,
  sweetheart, t, take, taken, tell, than, thank, that, the, their, them, then, there, these, they, thing, think, this,
  those, though, thought, through, time, to, together, told, too, took, try, uh, um, under, unusual, up, us, use, usual,
  usually, ve, very, visit, want, was, wasn, wasnt, way, we, well, went, went on, were, weren, what, whats, when, whens,
  where, whereabouts, wheres, whether, which, while, who, whole, whom, whos, whose, why, with, wonder, wont, would,
  yeah, yep, yes, yet, you, your
# These are dropped from a question that has another subject, since the answer quotes only what the diary has.
soft: >-
  black, blue, bottle, bought, bowl, brown, buy, catch, caught, chat, climb, close, cold, collect, cross, cup, fed,
  feed, fetch, field, flew, flown, fly, glass, green, greet, grey, group, hear, held, hold, host, hot, inside, invite,
  journey, leave, left, listen, lock, old, open, order, outing, pat, pick, plate, play, present, red, relax, ridden,
  ride, rode, sample, sat, sell, serve, shut, sit, sky, slice, speak, spoke, stand, stood, stroke, swallow, switch,
  talk, taste, throw, trip, turn, view, wander, watch, wear, white, wore, yellow
titles: mr, mrs, ms, miss, dr, doctor, nurse, aunt, auntie, uncle, cousin, sister, brother, father, the, little, old
spellings:
  {wat: what, wot: what, wht: what, wen: when, whn: when, wher: where, whre: where, ware: where, wer: were, wuz: was,
   u: you, ur: your, dd: did, di: did, dis: did, hav: have, hve: have, teh: the, wit: with, wiht: with, w: with, hw: how,
   c: see, yday: yesterday, tues: tuesday, tue: tuesday, weds: wednesday, thurs: thursday,
   thur: thursday, thu: thursday, fri: friday, mon: monday, nite: night, lst: last, wk: week, wkend: weekend}
# Each is one word wherever it stands, so that a hot dog is no dog.
compounds: >-
  hot dog, car park, parked car, parked bicycle, bus stop, teddy bear, pool table, table tennis, ice cream, fish tank,
  cable car, toy train, guinea pig, sewing machine, shop window, shopping trolley, video call, out of doors, washing up,
  wash up, walking frame, cash machine, water lily, watering can, dining room, beach hut, hot chocolate
# A topic is asked for by any of its words. It is found by those, by its kinds, and by the things of its groups.
topics:
  medicines:
    words: medicine, medication, meds, pill, pill box, pillbox, pill organiser, tablet, dose, prescription, drugs
    kinds: insulin, inhaler, antibiotic, painkiller, eye drops, paracetamol, aspirin
    check: true
  the cooker: {words: "cooker, stove, hob, oven, gas, burner, grill", kinds: "cook, frying pan", check: true}
  the door: {words: "front door, back door, lock up, locked up, door, lock the house", check: true}
  a meal:
    words: meal, eat, ate, eaten, food, snack, bite, dine, something to eat
    kinds: breakfast, brunch, lunch, dinner, supper, picnic, barbecue, takeaway, canteen, sandwich
    groups: [food]
    check: true
  breakfast: {words: "breakfast, brekkie, brunch", like: a meal, hours: [4, 11]}
  lunch: {words: "lunch, luncheon, midday meal", like: a meal, hours: [11.5, 15]}
  dinner: {words: "dinner, supper, evening meal, my tea, for tea", like: a meal, hours: [17.5, 22]}
  cooking: {words: "cook, prepare food", kinds: "bake, fry, fried, stove, hob, chop, roast"}
  a drink: {words: "drink, drank, drunk, beverage", kinds: "pub, bar, cafe", groups: [drinks]}
  alcohol: {words: "alcohol, booze", kinds: "beer, pint, wine, champagne, cocktail, whisky, gin, sherry"}
  tea: {words: "cup of tea, cuppa, tea"}
  a pub or a bar: {words: "pub, bar, tavern, inn"}
  a café: {words: "cafe, coffee shop, coffeehouse, tea room, tearoom"}
  a restaurant: {words: "restaurant, eat out, ate out, eaten out, dine out, bistro", kinds: "canteen, pizzeria"}
  a party: {words: "party, celebration, celebrate, get together, gathering", kinds: "wedding, birthday"}
  a shop:
    words: shop, store, go shopping, buy anything, buy something, i buy, we buy
    kinds: supermarket, market, grocer, groceries, chemist, baker, bakery, mall, bought
  a supermarket: {words: "supermarket, grocer, groceries, grocery store, grocery shop, food shopping"}
  a chemist's: {words: "chemist, pharmacy, drugstore"}
  a walk: {words: "walk, stroll, hike, ramble, on foot", kinds: wander, views: false}
  cycling: {words: "bike, bicycle, cycle, cyclist, bike ride, cycle ride, handlebars"}
  a car: {words: "car, drive, drove, driven, car ride, motorway", kinds: taxi}
  a train: {words: "train, railway, rail", kinds: "metro, underground"}
  a bus: {words: "bus, coach"}
  a plane: {words: "plane, aeroplane, airplane, flight, aircraft", kinds: airport}
  a journey: {words: "travel, transport", kinds: "car, drive, drove, train, bus, tram, plane, ferry, taxi, metro"}
  the outdoors:
    words: >-
      go out, went out, been out, gone out, get out, got out, going out, outside, outdoors, out of doors, fresh air,
      leave the house, left the house, leave home, left home, out of the house
    kinds: walk, park, beach, bike, street, garden, picnic, shop, supermarket, countryside, woods, farm, car, train, bus
  the beach: {words: "beach, seaside, sea, coast, shore, seashore, ocean, seafront, sand", kinds: dune}
  a park: {words: park}
  water: {words: "the water, waterside", kinds: "lake, pond, river, canal, sea, harbour, stream"}
  a lake: {words: "lake, pond"}
  woods: {words: "woods, forest, woodland"}
  the countryside: {words: "countryside, the country, nature", kinds: "woods, forest, hills, farm, lake, meadow"}
  a farm: {words: "farm, farmyard", kinds: barn}
  a town: {words: "town, city, town centre, city centre, downtown", kinds: street}
  a garden: {words: "garden, yard, backyard", kinds: allotment}
  home: {words: "home, my house, our house", views: false}
  an office: {words: "office, work, workplace, desk", kinds: "meeting, computer, laptop"}
  a computer: {words: "computer, laptop, pc"}
  a meeting: {words: "meeting, presentation, lecture, seminar, conference"}
  a guided visit: {words: "tour, guide, guided tour, guided visit, excursion"}
  a museum: {words: "museum, gallery, exhibition"}
  a church: {words: "church, chapel, cathedral"}
  a doctor: {words: "doctor, gp, surgery, clinic, physician, dr", kinds: "hospital, nurse", check: true}
  the hairdresser: {words: "hairdresser, barber, haircut, hair cut, hair done"}
  the cinema: {words: "cinema, film, movie"}
  music: {words: "music, concert, gig", kinds: "sing, sang, song", groups: [music]}
  television: {words: "television, tv, telly"}
  the phone: {words: "phone, telephone, mobile, ring, rang", kinds: video call}
  reading: {words: "read", kinds: "book, newspaper, magazine"}
  a game: {words: game, groups: [games]}
  sport: {words: sport, groups: [sports]}
  exercise: {words: "exercise, workout, keep fit", kinds: "gym, swim, walk, bike, cycle, yoga, jog", views: false}
  swimming: {words: "swim, swam, swum, swimming pool, swimmer"}
  singing: {words: "sing, sang, sung", kinds: choir}
  bed: {words: "bed, get up, got up, wake, woke, bedtime", kinds: bedroom}
  a rest: {words: "rest, nap, lie down, sleep, slept, snooze"}
  housework: {words: "housework, chore, clean, tidy", kinds: "laundry, vacuum, swept", groups: [chores]}
  the washing-up: {words: "washing up, wash up, dishes, dishwasher"}
  the laundry: {words: "laundry, the washing, washing machine"}
  an animal: {words: "animal, creature, wildlife, livestock, farm animal", kinds: bird, groups: [animals]}
  a pet: {words: pet, kinds: "dog, cat, puppy, kitten, rabbit"}
  the weather: {words: weather, kinds: "rain, sunny, sunshine, windy, storm, cloudy", groups: [weather]}
  fruit: {words: fruit, kinds: "apple, banana, orange, grape, cherry, strawberry, melon, pear, pineapple"}
  children: {words: "child, children, kid", kinds: "baby, grandchild, grandchildren, grandson, granddaughter"}
  grandchildren: {words: "grandchild, grandchildren, grandkid", kinds: "grandson, granddaughter"}
  family:
    words: family, relative, relation
    kinds: >-
      son, daughter, wife, husband, partner, brother, sister, mother, father, mum, dad, grandson, granddaughter,
      grandchildren, niece, nephew, cousin, aunt, uncle
  mother: {words: "mother, mum, mom, mummy"}
  father: {words: "father, dad, daddy"}
  husband: {words: "husband, hubby"}
  a neighbour: {words: "neighbour, neighbor"}
  a colleague: {words: "colleague, workmate, coworker, co worker"}
  a carer: {words: "carer, caregiver, home help"}
