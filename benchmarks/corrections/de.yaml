# The captions of en.yaml, model-written in German.
"2015-05-08 08:00": Ich bin zum Campus geradelt.
"2015-05-08 08:15": Ich bin im Haus Aalst angekommen.
"2015-05-08 12:50": Ich bin mit Joost durchs Haus Aalst gegangen.
"2015-05-08 13:10": Wir haben mit Joost und Inés am blauen Tisch gegessen.
"2015-05-08 17:00": Ich habe im Haus Aalst zusammengepackt.
"2015-05-08 20:10": Wir haben mit Joost in der Bar etwas getrunken.
"2015-05-08 20:30": Wir haben mit Joost und Inés in der Bar geplaudert.
"2015-05-09 10:45": Wir haben mit Mateo den Zug genommen.
"2015-05-09 11:35": Wir haben in der Brauerei einen Vortrag gehört.
"2015-05-09 11:50": Wir haben mit Mateo in der Brauerei geplaudert.
"2015-05-09 12:15": Wir sind mit Mateo und Inés im Park spaziert.
"2015-05-09 12:25": Wir haben uns mit Mateo in der Brauerei umgesehen.
"2015-05-09 12:50": Wir haben vor der Brauerei der Führung zugehört.
"2015-05-09 13:00": Wir haben mit Inés auf der Terrasse etwas getrunken.
"2015-05-09 14:30": Wir haben mit Mateo und Inés im Restaurant gegessen.
"2015-05-09 15:50": Wir haben auf dem Bauernhof die Kühe gesehen.
"2015-05-09 16:05": Wir sind mit Inés im Park spaziert.
"2015-05-09 16:15": Wir haben uns in einem Laden umgesehen.
"2015-05-09 16:30": Wir sind mit Inés durch den Wald geradelt.
"2015-05-09 16:55": Wir sind zur Windmühle geradelt.
"2015-05-09 17:05": Wir sind an der Kirche vorbeigeradelt.
"2015-05-09 17:40": Wir sind mit Mateo durch die Stadt geradelt.
"2015-05-09 18:25": Wir haben mit Mateo im Restaurant etwas getrunken.
"2015-05-09 18:45": Wir haben mit Mateo im Restaurant zu Abend gegessen.
"2015-05-09 19:15": Wir sind durch den Wald geradelt.
"2015-05-09 22:00": Wir haben auf der Feier von Inés zu Abend gegessen.
"2015-05-09 22:45": Wir haben auf der Feier von Inés geplaudert.
"2015-05-10 16:20": Ich bin durch die Stadt geradelt.
"2015-05-10 16:38": Ich bin durch den Park geradelt.
"2015-05-10 16:42": Wir haben mit Mateo und Inés im Park gepicknickt.
"2015-05-10 18:15": Wir haben mit Inés im Park geplaudert.
"2015-05-12 07:00": Ich habe mir die Zähne geputzt.
"2015-05-12 07:05": Ich bin an der Kirche vorbeigeradelt.
"2015-05-12 12:30": Wir haben mit Joost am blauen Tisch gegessen.
"2015-05-12 13:00": Wir sind mit Joost und Inés über den Campus spaziert.
"2015-05-12 13:13": Wir haben mit Joost auf dem Campus geplaudert.
"2015-05-12 13:17": Ich bin im Haus Aalst angekommen.
"2015-05-17 12:20": Wir sind mit Mateo zum Strand gefahren.
"2015-05-17 13:20": Wir sind am Strand angekommen.
"2015-05-17 13:30": Wir sind durch die Dünen spaziert.
"2015-05-17 13:35": Mateo hat das Auto ausgeladen.
"2015-05-17 13:41": Wir haben mit Mateo am Strand die Drachen beobachtet.
"2015-05-17 14:17": Wir sind mit Inés am Strand spaziert.
"2015-05-17 15:20": Wir haben in der Stadt geparkt.
"2015-05-17 15:26": Wir haben uns im Supermarkt umgesehen.
"2015-05-17 15:31": Wir sind mit Mateo und Inés durch die Stadt spaziert.
"2015-05-17 15:44": Wir haben mit Mateo und Inés im Restaurant gegessen.
"2015-05-17 16:35": Wir haben mit Mateo Pizza gegessen.
"2015-05-17 16:53": Wir sind mit Mateo und Inés im Park spaziert.
"2015-05-17 17:18": Wir sind mit Inés durch die Stadt spaziert.
"2015-05-17 17:51": Wir haben uns in einem Laden umgesehen.
"2015-05-17 17:53": Wir haben mit Mateo in einem Laden gewartet.
"2015-05-17 17:57": Wir sind mit Mateo nach Hause gefahren.
"2015-05-17 21:20": Wir haben mit Mateo und Joost zu Hause zu Abend gegessen.
