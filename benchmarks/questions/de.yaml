# The other files' texts in German, by their English. Model-written, before the rules for German were.
family:
  my son: mein Sohn
  my daughter: meine Tochter
  my neighbour: mein Nachbar
  Aalst House: Haus Aalst
  the brewery: die Brauerei
  Willow Park: Weidenpark
  Joost's flat: Joosts Wohnung
  We listened to the guide at the brewery.: Wir haben bei der Führung in der Brauerei zugehört.
  I had lunch with Inés at the brewery.: Ich habe mit Inés in der Brauerei zu Mittag gegessen.
  We went to Marta's birthday party.: Wir waren auf Martas Geburtstagsfeier.
  We had a picnic in Willow Park.: Wir haben im Weidenpark ein Picknick gemacht.
  We walked round the lake.: Wir sind um den See spaziert.
  We watched Mateo fly his kite at the beach.: Wir haben am Strand zugesehen, wie Mateo seinen Drachen steigen ließ.
  We walked along the canal with Mateo and Inés.: Wir sind mit Mateo und Inés am Kanal entlanggegangen.
  Mateo drove us back.: Mateo hat uns mit dem Auto zurückgefahren.
  We had dinner at Joost's flat with Mateo and Inés.: Wir haben mit Mateo und Inés in Joosts Wohnung zu Abend gegessen.
says:
  Sunday|17(th)? May|May 17|the 17th: Sonntag|17\. Mai
  check: fragen Sie .*jemand
  In[eé]s|daughter: In[eé]s|Tochter
  brewery: Brauerei
  Aalst House: Haus Aalst
  \b(once|one|1)\b: \b(einmal|einem Tag|1)\b
  \b(twice|two|2)\b: \b(zweimal|zwei|2)\b
  Saturday|\b9(th)? May|May 9: Samstag|\b9\. Mai
  Willow Park: Weidenpark
  10(th)? May|May 10|the 10th: 10\. Mai
  Tuesday|12(th)? May|May 12: Dienstag|12\. Mai
  \b(four|4)\b: \b(vier|4)\b
  beach: Strand
  Joost's flat|Joost’s flat: Joosts Wohnung
  Friday|\b8(th)? May|May 8: Freitag|\b8\. Mai
  Mateo|son: Mateo|Sohn
development:
  Did I see ines on saturday: Habe ich ines am samstag gesehen
  Show me the kites.: Zeig mir die Drachen.
  wen was i at the supermarkt: wan war ich im supermakt
  who did i have dinner with sunday: mit wem hab ich sonntag zu abend gegessen
  Has Mum had her supper today?: Hat Mama heute schon Abendbrot gegessen?
  Did I do any shopping yesterday?: Habe ich gestern eingekauft?
  Who was at the beach with me?: Wer war mit mir am Strand?
  when did i see the florbix: wann habe ich den florbix gesehen
  Did I leave the cooker on?: Habe ich den Herd angelassen?
  Did I have a glass of wine last night?: Habe ich gestern Abend ein Glas Wein getrunken?
  what did i do yesterday: was habe ich gestern gemacht
  What did I eat on Tuesday?: Was habe ich am Dienstag gegessen?
  Was Joost there last night?: War Joost gestern Abend dabei?
  Who did I see on the 20th?: Wen habe ich am 20. gesehen?
  What did I do yesterday?: Was habe ich gestern gemacht?
  Wasn't there a rainbow one day?: War da nicht einmal ein Regenbogen?
  Was Mum on a train yesterday?: Ist Mama gestern Zug gefahren?
  what did i do last nite: was hab ich gestern abnd gemacht
  hello dear: hallo mein Schatz
  When did I last see my daughter?: Wann habe ich meine Tochter zuletzt gesehen?
  Where did I have lunch with my daughter on Saturday?: Wo habe ich am Samstag mit meiner Tochter zu Mittag gegessen?
  Did Mum go to the pub on Friday?: War Mama am Freitag in der Kneipe?
  was i at aalst house friday: war ich freitag im haus aalst
  Did it snow on the 10th of May?: Hat es am 10. Mai geschneit?
  Who drove the car on Sunday?: Wer ist am Sonntag das Auto gefahren?
  Whose birthday party did I go to?: Auf wessen Geburtstagsfeier war ich?
  did i see a windmil on saturday: habe ich samstag eine windmuele gesehen
  Did we have a picnic on Sunday?: Haben wir am Sonntag gepicknickt?
  What did we do last week?: Was haben wir letzte Woche gemacht?
  Did I have lunch on Tuesday?: Habe ich am Dienstag Mittag gegessen?
  Who was with me at Joost's flat?: Wer war mit mir in Joosts Wohnung?
  Have I taken my medicine today?: Habe ich heute meine Medikamente genommen?
  Did I see Joost on the 12th?: Habe ich Joost am 12.5. gesehen?
  Did I have breakfast on Friday?: Habe ich am Freitag gefrühstückt?
  Was I at the beach on Tuesday?: War ich am Dienstag am Strand?
  When did I last see Margaret?: Wann habe ich Margarete das letzte Mal gesehen?
  how often have i been to the brewry: wie oft war ich in der brauerie
  Did I take my pills this morning?: Habe ich heute Morgen meine Tabletten genommen?
  How often did I see Inés in May?: Wie oft habe ich Inés im Mai gesehen?
  When was it that we saw the cows?: Wann war das, als wir die Kühe gesehen haben?
  What is the capital of Australia?: Was ist die Hauptstadt von Australien?
  How did Mum spend Friday evening?: Wie hat Mama den Freitagabend verbracht?
  Where did we have the picnic on the 10th?: Wo haben wir am 10. das Picknick gemacht?
  What did I get up to on Saturday?: Was habe ich am Samstag so getrieben?
  I can't remember a thing about last week. What did I do?: Ich kann mich an nichts von letzter Woche erinnern. Was habe ich gemacht?
  When was I last in a car?: Wann saß ich zuletzt in einem Auto?
  Did I go anywhere at the weekend?: Bin ich am Wochenende irgendwo gewesen?
  did i see mateo 3 days ago: habe ich mateo vor 3 tagen gesehen
  Did we see any animals on the 9th?: Haben wir am 9. irgendwelche Tiere gesehen?
  What was I doing this morning?: Was habe ich heute früh gemacht?
held_out:
  Where was I two days ago?: Wo war ich vor zwei Tagen?
  Have I been to Paris?: War ich schon mal in Paris?
  Tell me about last Sunday, please.: Erzähl mir bitte vom letzten Sonntag.
  did i turn the gas off last night: habe ich gestern abend das gas abgedreht
  What did I do on Tuesday evening?: Was habe ich am Dienstagabend gemacht?
  Did my sister come on Sunday?: Ist meine Schwester am Sonntag gekommen?
  Will it rain tomorrow?: Wird es morgen regnen?
  When was I last at Willow Park?: Wann war ich zuletzt im Weidenpark?
  Have I been on a train this month?: Bin ich diesen Monat mit dem Zug gefahren?
  What did Mateo and I do on the 17th?: Was haben Mateo und ich am 17. gemacht?
  I think I walked by a lake. When was that?: Ich glaube, ich bin an einem See spazieren gegangen. Wann war das?
  Did I go to the beach in April?: War ich im April am Strand?
  When did I last ride my bike?: Wann bin ich das letzte Mal Rad gefahren?
  When did I go to the beach?: Wann war ich am Strand?
  When did we visit the brewery?: Wann haben wir die Brauerei besichtigt?
  Have I been to the seaside lately?: War ich in letzter Zeit am Meer?
  did i go swiming pool on saturday: war ich samstag im schwimbad
  Who was with me yesterday?: Wer war gestern bei mir?
  what happend on the 12th: was ist am 12. pasiert
  On how many days did I ride a bicycle this month?: An wie vielen Tagen bin ich diesen Monat Fahrrad gefahren?
  Could you find the pictures of the wind turbines for me?: Könntest du mir die Bilder von den Windrädern heraussuchen?
  did i have a burger at the weekend: hatte ich am wochenende einen burger
  sunday afternoon: sonntagnachmittag
  have i seen matteo: habe ich matteo gesehen
  Where was I this morning?: Wo war ich heute Morgen?
  Did I eat anything at lunchtime yesterday?: Habe ich gestern Mittag etwas gegessen?
  Remind me what we did on 9 May.: Erinnere mich daran, was wir am 9. Mai gemacht haben.
  where did mateo fly his kite: wo hat mateo seinen drachen steigen lassen
  What did I do the day before yesterday?: Was habe ich vorgestern gemacht?
  Where did I have dinner last night?: Wo habe ich gestern zu Abend gegessen?
  were there any boats on sunday: gab es am sonntag boote
  when did we have pancakes: wann gab es pfannkuchen
  When was the first time I saw Inés this month?: Wann habe ich Inés diesen Monat zum ersten Mal gesehen?
  What did I do on Thursday?: Was habe ich am Donnerstag gemacht?
  did i take my tablets yesterday: hab ich gestern meine pillen genommen
  When did I see the elephants?: Wann habe ich die Elefanten gesehen?
  Thank you very much.: Vielen Dank.
  Did I lock the front door on Friday morning?: Habe ich am Freitagmorgen die Haustür abgeschlossen?
  Did I go to the dentist last week?: War ich letzte Woche beim Zahnarzt?
  when did i see my neighbor: wann habe ich meinen nachbarn gesehen
  When did I last see Mateo?: Wann habe ich Mateo zuletzt gesehen?
  have i eaten today: habe ich heute schon gegessen
  How many times have I been to the beach?: Wie viele Male war ich am Strand?
  Did I pass a church on Saturday?: Bin ich am Samstag an einer Kirche vorbeigekommen?
  When was the first time I went cycling in May?: Wann war ich im Mai das erste Mal radeln?
  What day was the party?: An welchem Tag war die Feier?
  What was I doing at about 2 o'clock yesterday afternoon?: Was habe ich gestern Nachmittag gegen 2 Uhr gemacht?
  Have I had my breakfast?: Habe ich schon gefrühstückt?
  Has my son been to see me this week?: Hat mein Sohn mich diese Woche besucht?
  Did I play the piano with Mateo?: Habe ich mit Mateo Klavier gespielt?
