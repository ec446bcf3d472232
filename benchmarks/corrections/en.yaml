# Model-written captions for the five Egoshots days, in one consistent personal style. The names are made up.
# Each is for the events whose middle photo was taken from this time until the next.
"2015-05-08 08:00": I cycled to the campus.
"2015-05-08 08:15": I arrived at Aalst House.
"2015-05-08 12:50": I walked through Aalst House with Joost.
"2015-05-08 13:10": We had lunch at the blue table with Joost and Inés.
"2015-05-08 17:00": I packed up at Aalst House.
"2015-05-08 20:10": We had drinks at the bar with Joost.
"2015-05-08 20:30": We chatted at the bar with Joost and Inés.
"2015-05-09 10:45": We took the train with Mateo.
"2015-05-09 11:35": We listened to a talk at the brewery.
"2015-05-09 11:50": We chatted at the brewery with Mateo.
"2015-05-09 12:15": We walked in the park with Mateo and Inés.
"2015-05-09 12:25": We looked round the brewery with Mateo.
"2015-05-09 12:50": We listened to the guide outside the brewery.
"2015-05-09 13:00": We had drinks on the terrace with Inés.
"2015-05-09 14:30": We had lunch at a restaurant with Mateo and Inés.
"2015-05-09 15:50": We saw the cows at the farm.
"2015-05-09 16:05": We walked in the park with Inés.
"2015-05-09 16:15": We looked round a shop.
"2015-05-09 16:30": We cycled through the woods with Inés.
"2015-05-09 16:55": We cycled to the windmill.
"2015-05-09 17:05": We cycled past the church.
"2015-05-09 17:40": We cycled through town with Mateo.
"2015-05-09 18:25": We had drinks at a restaurant with Mateo.
"2015-05-09 18:45": We had dinner at a restaurant with Mateo.
"2015-05-09 19:15": We cycled through the woods.
"2015-05-09 22:00": We had dinner at Inés's party.
"2015-05-09 22:45": We chatted at Inés's party.
"2015-05-10 16:20": I cycled through town.
"2015-05-10 16:38": I cycled through the park.
"2015-05-10 16:42": We had a picnic in the park with Mateo and Inés.
"2015-05-10 18:15": We chatted in the park with Inés.
"2015-05-12 07:00": I brushed my teeth.
"2015-05-12 07:05": I cycled past the church.
"2015-05-12 12:30": We had lunch at the blue table with Joost.
"2015-05-12 13:00": We walked round the campus with Joost and Inés.
"2015-05-12 13:13": We chatted on the campus with Joost.
"2015-05-12 13:17": I arrived at Aalst House.
"2015-05-17 12:20": We drove to the beach with Mateo.
"2015-05-17 13:20": We arrived at the beach.
"2015-05-17 13:30": We walked through the dunes.
"2015-05-17 13:35": Mateo unpacked the car.
"2015-05-17 13:41": We watched the kites at the beach with Mateo.
"2015-05-17 14:17": We walked on the beach with Inés.
"2015-05-17 15:20": We parked in town.
"2015-05-17 15:26": We looked round the supermarket.
"2015-05-17 15:31": We walked through town with Mateo and Inés.
"2015-05-17 15:44": We had lunch at a restaurant with Mateo and Inés.
"2015-05-17 16:35": We had pizza with Mateo.
"2015-05-17 16:53": We walked in the park with Mateo and Inés.
"2015-05-17 17:18": We walked through town with Inés.
"2015-05-17 17:51": We looked round a shop.
"2015-05-17 17:53": We waited in a shop with Mateo.
"2015-05-17 17:57": We drove home with Mateo.
"2015-05-17 21:20": We had dinner at home with Mateo and Joost.
