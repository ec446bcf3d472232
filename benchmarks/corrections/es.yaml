# The captions of en.yaml, model-written in Spanish.
"2015-05-08 08:00": Fui en bici al campus.
"2015-05-08 08:15": Llegué a Casa Aalst.
"2015-05-08 12:50": Paseé por Casa Aalst con Joost.
"2015-05-08 13:10": Comimos en la mesa azul con Joost e Inés.
"2015-05-08 17:00": Recogí mis cosas en Casa Aalst.
"2015-05-08 20:10": Tomamos algo en el bar con Joost.
"2015-05-08 20:30": Charlamos en el bar con Joost e Inés.
"2015-05-09 10:45": Tomamos el tren con Mateo.
"2015-05-09 11:35": Escuchamos una charla en la cervecería.
"2015-05-09 11:50": Charlamos en la cervecería con Mateo.
"2015-05-09 12:15": Paseamos por el parque con Mateo e Inés.
"2015-05-09 12:25": Recorrimos la cervecería con Mateo.
"2015-05-09 12:50": Escuchamos al guía fuera de la cervecería.
"2015-05-09 13:00": Tomamos algo en la terraza con Inés.
"2015-05-09 14:30": Comimos en un restaurante con Mateo e Inés.
"2015-05-09 15:50": Vimos las vacas en la granja.
"2015-05-09 16:05": Paseamos por el parque con Inés.
"2015-05-09 16:15": Recorrimos una tienda.
"2015-05-09 16:30": Fuimos en bici por el bosque con Inés.
"2015-05-09 16:55": Fuimos en bici al molino.
"2015-05-09 17:05": Pasamos en bici junto a la iglesia.
"2015-05-09 17:40": Fuimos en bici por la ciudad con Mateo.
"2015-05-09 18:25": Tomamos algo en un restaurante con Mateo.
"2015-05-09 18:45": Cenamos en un restaurante con Mateo.
"2015-05-09 19:15": Fuimos en bici por el bosque.
"2015-05-09 22:00": Cenamos en la fiesta de Inés.
"2015-05-09 22:45": Charlamos en la fiesta de Inés.
"2015-05-10 16:20": Fui en bici por la ciudad.
"2015-05-10 16:38": Fui en bici por el parque.
"2015-05-10 16:42": Hicimos un pícnic en el parque con Mateo e Inés.
"2015-05-10 18:15": Charlamos en el parque con Inés.
"2015-05-12 07:00": Me lavé los dientes.
"2015-05-12 07:05": Pasé en bici junto a la iglesia.
"2015-05-12 12:30": Comimos en la mesa azul con Joost.
"2015-05-12 13:00": Paseamos por el campus con Joost e Inés.
"2015-05-12 13:13": Charlamos en el campus con Joost.
"2015-05-12 13:17": Llegué a Casa Aalst.
"2015-05-17 12:20": Fuimos en coche a la playa con Mateo.
"2015-05-17 13:20": Llegamos a la playa.
"2015-05-17 13:30": Paseamos por las dunas.
"2015-05-17 13:35": Mateo descargó el coche.
"2015-05-17 13:41": Miramos las cometas en la playa con Mateo.
"2015-05-17 14:17": Paseamos por la playa con Inés.
"2015-05-17 15:20": Aparcamos en la ciudad.
"2015-05-17 15:26": Recorrimos el supermercado.
"2015-05-17 15:31": Paseamos por la ciudad con Mateo e Inés.
"2015-05-17 15:44": Comimos en un restaurante con Mateo e Inés.
"2015-05-17 16:35": Comimos pizza con Mateo.
"2015-05-17 16:53": Paseamos por el parque con Mateo e Inés.
"2015-05-17 17:18": Paseamos por la ciudad con Inés.
"2015-05-17 17:51": Recorrimos una tienda.
"2015-05-17 17:53": Esperamos en una tienda con Mateo.
"2015-05-17 17:57": Volvimos a casa en coche con Mateo.
"2015-05-17 21:20": Cenamos en casa con Mateo y Joost.
