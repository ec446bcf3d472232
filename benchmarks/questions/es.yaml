# The other files' texts in Spanish, by their English. Model-written, before the rules for Spanish were.
family:
  my son: mi hijo
  my daughter: mi hija
  my neighbour: mi vecino
  Aalst House: Casa Aalst
  the brewery: la cervecería
  Willow Park: Parque del Sauce
  Joost's flat: piso de Joost
  We listened to the guide at the brewery.: Escuchamos al guía en la cervecería.
  I had lunch with Inés at the brewery.: Comí con Inés en la cervecería.
  We went to Marta's birthday party.: Fuimos a la fiesta de cumpleaños de Marta.
  We had a picnic in Willow Park.: Hicimos un pícnic en el Parque del Sauce.
  We walked round the lake.: Dimos un paseo alrededor del lago.
  We watched Mateo fly his kite at the beach.: Vimos a Mateo volar su cometa en la playa.
  We walked along the canal with Mateo and Inés.: Paseamos por el canal con Mateo e Inés.
  Mateo drove us back.: Mateo nos trajo de vuelta en coche.
  We had dinner at Joost's flat with Mateo and Inés.: Cenamos en el piso de Joost con Mateo e Inés.
says:
  Sunday|17(th)? May|May 17|the 17th: domingo|17 de mayo
  check: pregunte a alguien
  In[eé]s|daughter: In[eé]s|hija
  brewery: cervecería
  Aalst House: Casa Aalst
  \b(once|one|1)\b: \b(una vez|un día|1)\b
  \b(twice|two|2)\b: \b(dos|2)\b
  Saturday|\b9(th)? May|May 9: sábado|\b9 de mayo
  Willow Park: Parque del Sauce
  10(th)? May|May 10|the 10th: 10 de mayo
  Tuesday|12(th)? May|May 12: martes|12 de mayo
  \b(four|4)\b: \b(cuatro|4)\b
  beach: playa
  Joost's flat|Joost’s flat: piso de Joost
  Friday|\b8(th)? May|May 8: viernes|\b8 de mayo
  Mateo|son: Mateo|hijo
development:
  Did I see ines on saturday: Vi a ines el sabado
  Show me the kites.: Enséñame las cometas.
  wen was i at the supermarkt: cuando estube en el supermercao
  who did i have dinner with sunday: con quien cene el domingo
  Has Mum had her supper today?: ¿Ha cenado mamá hoy?
  Did I do any shopping yesterday?: ¿Hice alguna compra ayer?
  Who was at the beach with me?: ¿Quién estuvo conmigo en la playa?
  when did i see the florbix: cuando vi el florbix
  Did I leave the cooker on?: ¿Me dejé el fuego encendido?
  Did I have a glass of wine last night?: ¿Me tomé una copa de vino anoche?
  what did i do yesterday: que hice ayer
  What did I eat on Tuesday?: ¿Qué comí el martes?
  Was Joost there last night?: ¿Estaba Joost anoche?
  Who did I see on the 20th?: ¿A quién vi el día 20?
  What did I do yesterday?: ¿Qué hice ayer?
  Wasn't there a rainbow one day?: ¿No salió un día el arco iris?
  Was Mum on a train yesterday?: ¿Fue mamá en tren ayer?
  what did i do last nite: q hice anoxe
  hello dear: hola cariño
  When did I last see my daughter?: ¿Cuándo vi a mi hija por última vez?
  Where did I have lunch with my daughter on Saturday?: ¿Dónde comí con mi hija el sábado?
  Did Mum go to the pub on Friday?: ¿Fue mamá al bar el viernes?
  was i at aalst house friday: estuve en la casa aalst el viernes
  Did it snow on the 10th of May?: ¿Nevó el 10 de mayo?
  Who drove the car on Sunday?: ¿Quién conducía el coche el domingo?
  Whose birthday party did I go to?: ¿De quién era la fiesta de cumpleaños a la que fui?
  did i see a windmil on saturday: vi un molnio el sabado
  Did we have a picnic on Sunday?: ¿Hicimos un pícnic el domingo?
  What did we do last week?: ¿Qué hicimos la semana pasada?
  Did I have lunch on Tuesday?: ¿Almorcé el martes?
  Who was with me at Joost's flat?: ¿Quién estaba conmigo en el piso de Joost?
  Have I taken my medicine today?: ¿Me he tomado hoy la medicación?
  Did I see Joost on the 12th?: ¿Vi a Joost el 12?
  Did I have breakfast on Friday?: ¿Desayuné el viernes?
  Was I at the beach on Tuesday?: ¿Estuve en la playa el martes?
  When did I last see Margaret?: ¿Cuándo fue la última vez que vi a Margarita?
  how often have i been to the brewry: cuantas veces he ido a la cerbeceria
  Did I take my pills this morning?: ¿Me he tomado las pastillas esta mañana?
  How often did I see Inés in May?: ¿Con qué frecuencia vi a Inés en mayo?
  When was it that we saw the cows?: ¿Cuándo fue que vimos las vacas?
  What is the capital of Australia?: ¿Cuál es la capital de Australia?
  How did Mum spend Friday evening?: ¿Cómo pasó mamá el viernes por la noche?
  Where did we have the picnic on the 10th?: ¿Dónde hicimos el pícnic el día 10?
  What did I get up to on Saturday?: ¿Qué anduve haciendo el sábado?
  I can't remember a thing about last week. What did I do?: No me acuerdo de nada de la semana pasada. ¿Qué hice?
  When was I last in a car?: ¿Cuándo monté en coche por última vez?
  Did I go anywhere at the weekend?: ¿Fui a algún sitio el fin de semana?
  did i see mateo 3 days ago: vi a mateo hace 3 dias
  Did we see any animals on the 9th?: ¿Vimos algún animal el 9?
  What was I doing this morning?: ¿Qué estaba haciendo esta mañana?
held_out:
  Where was I two days ago?: ¿Dónde estuve hace dos días?
  Have I been to Paris?: ¿He estado en París?
  Tell me about last Sunday, please.: Cuéntame lo del domingo pasado, por favor.
  did i turn the gas off last night: cerre el gas anoche
  What did I do on Tuesday evening?: ¿Qué hice el martes por la noche?
  Did my sister come on Sunday?: ¿Vino mi hermana el domingo?
  Will it rain tomorrow?: ¿Lloverá mañana?
  When was I last at Willow Park?: ¿Cuándo estuve por última vez en el Parque del Sauce?
  Have I been on a train this month?: ¿He cogido algún tren este mes?
  What did Mateo and I do on the 17th?: ¿Qué hicimos Mateo y yo el 17?
  I think I walked by a lake. When was that?: Creo que paseé junto a un lago. ¿Cuándo fue?
  Did I go to the beach in April?: ¿Fui a la playa en abril?
  When did I last ride my bike?: ¿Cuándo monté en bici por última vez?
  When did I go to the beach?: ¿Cuándo fui a la playa?
  When did we visit the brewery?: ¿Cuándo visitamos la cervecería?
  Have I been to the seaside lately?: ¿He ido a la costa últimamente?
  did i go swiming pool on saturday: fui a la picina el sabado
  Who was with me yesterday?: ¿Quién estuvo conmigo ayer?
  what happend on the 12th: que paso el 12
  On how many days did I ride a bicycle this month?: ¿Cuántos días he montado en bicicleta este mes?
  Could you find the pictures of the wind turbines for me?: ¿Podrías buscarme las fotos de los aerogeneradores?
  did i have a burger at the weekend: me comi una hamburguesa el finde
  sunday afternoon: domingo por la tarde
  have i seen matteo: he visto a matteo
  Where was I this morning?: ¿Dónde he estado esta mañana?
  Did I eat anything at lunchtime yesterday?: ¿Comí algo ayer a mediodía?
  Remind me what we did on 9 May.: Recuérdame qué hicimos el 9 de mayo.
  where did mateo fly his kite: donde volo mateo su cometa
  What did I do the day before yesterday?: ¿Qué hice anteayer?
  Where did I have dinner last night?: ¿Dónde cené anoche?
  were there any boats on sunday: habia barcos el domingo
  when did we have pancakes: cuando comimos tortitas
  When was the first time I saw Inés this month?: ¿Cuándo vi a Inés por primera vez este mes?
  What did I do on Thursday?: ¿Qué hice el jueves?
  did i take my tablets yesterday: me tome los comprimidos ayer
  When did I see the elephants?: ¿Cuándo vi los elefantes?
  Thank you very much.: Muchas gracias.
  Did I lock the front door on Friday morning?: ¿Cerré con llave la puerta de casa el viernes por la mañana?
  Did I go to the dentist last week?: ¿Fui al dentista la semana pasada?
  when did i see my neighbor: cuando vi a mi vecino
  When did I last see Mateo?: ¿Cuándo vi a Mateo la última vez?
  have i eaten today: he comido hoy
  How many times have I been to the beach?: ¿Cuántas veces he ido a la playa?
  Did I pass a church on Saturday?: ¿Pasé por delante de una iglesia el sábado?
  When was the first time I went cycling in May?: ¿Cuándo fue la primera vez que salí en bici en mayo?
  What day was the party?: ¿Qué día fue la fiesta?
  What was I doing at about 2 o'clock yesterday afternoon?: ¿Qué estaba haciendo ayer sobre las 2 de la tarde?
  Have I had my breakfast?: ¿He desayunado ya?
  Has my son been to see me this week?: ¿Ha venido mi hijo a verme esta semana?
  Did I play the piano with Mateo?: ¿Toqué el piano con Mateo?
