# Model-written: what a family has told the diary of the five Egoshots days, after light use. The names are made up.
# A time stands for the event with the photo nearest to it. In that photo, a person's face is the largest.
people:
  - {name: Mateo, relation: my son, at: ["2015-05-17 17:54:23", "2015-05-17 21:42:06"]}
  - {name: Inés, relation: my daughter, at: ["2015-05-09 14:56:30", "2015-05-17 16:57:19"]}
  - {name: Joost, relation: my neighbour, at: ["2015-05-17 22:19:37"]}
places:
  "2015-05-08 08:17": Aalst House
  "2015-05-09 12:54": the brewery
  "2015-05-10 16:50": Willow Park
  "2015-05-17 22:10": Joost's flat
captions:
  "2015-05-09 12:54": We listened to the guide at the brewery.
  "2015-05-09 14:56": I had lunch with Inés at the brewery.
  "2015-05-09 22:24": We went to Marta's birthday party.
  "2015-05-10 16:50": We had a picnic in Willow Park.
  "2015-05-12 13:01": We walked round the lake.
  "2015-05-17 14:03": We watched Mateo fly his kite at the beach.
  "2015-05-17 17:36": We walked along the canal with Mateo and Inés.
  "2015-05-17 19:12": Mateo drove us back.
  "2015-05-17 22:10": We had dinner at Joost's flat with Mateo and Inés.
