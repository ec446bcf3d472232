# The captions of en.yaml, model-written in Dutch.
"2015-05-08 08:00": Ik fietste naar de campus.
"2015-05-08 08:15": Ik kwam aan bij Huis Aalst.
"2015-05-08 12:50": Ik liep door Huis Aalst met Joost.
"2015-05-08 13:10": We lunchten aan de blauwe tafel met Joost en Inés.
"2015-05-08 17:00": Ik pakte mijn spullen in Huis Aalst.
"2015-05-08 20:10": We dronken wat in de bar met Joost.
"2015-05-08 20:30": We kletsten in de bar met Joost en Inés.
"2015-05-09 10:45": We namen de trein met Mateo.
"2015-05-09 11:35": We luisterden naar een lezing in de brouwerij.
"2015-05-09 11:50": We kletsten in de brouwerij met Mateo.
"2015-05-09 12:15": We wandelden in het park met Mateo en Inés.
"2015-05-09 12:25": We keken rond in de brouwerij met Mateo.
"2015-05-09 12:50": We luisterden naar de gids buiten de brouwerij.
"2015-05-09 13:00": We dronken wat op het terras met Inés.
"2015-05-09 14:30": We lunchten in een restaurant met Mateo en Inés.
"2015-05-09 15:50": We zagen de koeien op de boerderij.
"2015-05-09 16:05": We wandelden in het park met Inés.
"2015-05-09 16:15": We keken rond in een winkel.
"2015-05-09 16:30": We fietsten door het bos met Inés.
"2015-05-09 16:55": We fietsten naar de molen.
"2015-05-09 17:05": We fietsten langs de kerk.
"2015-05-09 17:40": We fietsten door de stad met Mateo.
"2015-05-09 18:25": We dronken wat in een restaurant met Mateo.
"2015-05-09 18:45": We dineerden in een restaurant met Mateo.
"2015-05-09 19:15": We fietsten door het bos.
"2015-05-09 22:00": We dineerden op het feest van Inés.
"2015-05-09 22:45": We kletsten op het feest van Inés.
"2015-05-10 16:20": Ik fietste door de stad.
"2015-05-10 16:38": Ik fietste door het park.
"2015-05-10 16:42": We picknickten in het park met Mateo en Inés.
"2015-05-10 18:15": We kletsten in het park met Inés.
"2015-05-12 07:00": Ik poetste mijn tanden.
"2015-05-12 07:05": Ik fietste langs de kerk.
"2015-05-12 12:30": We lunchten aan de blauwe tafel met Joost.
"2015-05-12 13:00": We wandelden over de campus met Joost en Inés.
"2015-05-12 13:13": We kletsten op de campus met Joost.
"2015-05-12 13:17": Ik kwam aan bij Huis Aalst.
"2015-05-17 12:20": We reden naar het strand met Mateo.
"2015-05-17 13:20": We kwamen aan op het strand.
"2015-05-17 13:30": We wandelden door de duinen.
"2015-05-17 13:35": Mateo laadde de auto uit.
"2015-05-17 13:41": We keken naar de vliegers op het strand met Mateo.
"2015-05-17 14:17": We wandelden op het strand met Inés.
"2015-05-17 15:20": We parkeerden in de stad.
"2015-05-17 15:26": We keken rond in de supermarkt.
"2015-05-17 15:31": We wandelden door de stad met Mateo en Inés.
"2015-05-17 15:44": We lunchten in een restaurant met Mateo en Inés.
"2015-05-17 16:35": We aten pizza met Mateo.
"2015-05-17 16:53": We wandelden in het park met Mateo en Inés.
"2015-05-17 17:18": We wandelden door de stad met Inés.
"2015-05-17 17:51": We keken rond in een winkel.
"2015-05-17 17:53": We wachtten in een winkel met Mateo.
"2015-05-17 17:57": We reden naar huis met Mateo.
"2015-05-17 21:20": We dineerden thuis met Mateo en Joost.
