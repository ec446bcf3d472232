# The words by which languages.py judges a caption, for each scene that the moments are labelled with. Model-written.
# A claim is false wherever the photo shows another scene.
es:
  scenes:
    animals: animal\w*|granja|vacas?|caballos?|ovejas?|zoo
    bathroom: baño|aseos?|servicios?|dientes|ducha
    beach: playa|mar|marítimo|costa|orilla|puesta de sol
    bike: bicis?|bicicletas?
    building: edificios?|pasillo|vestíbulo|recibidor|entrada|recepción
    car: coche|conduje|taxi
    drinks: bar|taberna|cafetería|café|terraza|bebidas?|bebí|beber|tomar algo|tom(é|amos) algo|cerveza|vino
    home: casa|salón|sofá|lugar cerrado
    kitchen: cocin\w+|platos|fregadero|cafetera
    meal: com(í|er|imos|ida)|almor\w+|almuerzo|cen(a|é|ar|amos)|desayun\w+|restaurante|comedor|pícnic|barbacoa
    meeting: reunión|presentación|conferencia|clase|aula|una charla|congreso
    office: oficina|escritorio|ordenador|portátil|trabaj\w+
    park: parque|pícnic|hierba|césped|jardín
    party: fiesta|encuentro|celebra\w+|bail\w+|concierto
    phone: móvil|teléfono
    shop: tiendas?|compra\w*|compré|supermercado|mercado
    train: tren|tranvía|metro|autobús
    walk: camin\w+|pase[éoa]\w*|calles?|ciudad|plaza
  claims:
    bathroom: (en el|al) (baño|servicio)|los dientes
    beach: (en|por) la playa
    bike: en bici(cleta)?
    car: en (un |el )?coche
    train: en (un |el )?(tren|tranvía|metro|autobús)|tomé el (tren|tranvía|metro|autobús)
de:
  scenes:
    animals: tieren?|bauernhof|kühen?|pferden?|schafen?|zoo
    bathroom: bad|toilette|waschraum|zähne|dusche
    beach: strand\w*|meer|küste|sonnenuntergang
    bike: fahrr(ad|ädern?)|\w*geradelt|radtour
    building: gebäude[ns]?|gang|flur|foyer|eingang\w*|rezeption
    car: auto|autofahrt|taxi
    drinks: bar|kneipe|café|terrasse|getränk\w*|getrunken|trinken|bier|wein|kaffee
    home: zu hause|wohnzimmer|sofa|drinnen
    kitchen: küche|gekocht|kochen|geschirr|spüle|kaffeemaschine
    meal: gegessen|\w*essen(?<!gesessen)|mahlzeit|\w*frühstück\w*|restaurant|kantine|cafeteria|\w*picknick\w*|grillen
    meeting: besprechung|präsentation|vorlesung|kurs|klassenzimmer|vortrag|tagung
    office: büro|schreibtisch|computer|laptop|\w*arbeit\w*
    park: park|\w*picknick\w*|wiese|rasen|garten
    party: \w*feier\w*|fest|treffen|tanz|konzert
    phone: handy|telefon
    shop: \w*geschäft|laden|\w*einkauf\w*|eingekauft|\w*markt
    train: zug|straßenbahn|u-bahn|bus|bahnhof
    walk: \w*spazier\w+|(entlang|vorbei)gegangen|zu fuß|gebummelt|\w*straßen?|gassen|\w*stadt|platz
  claims:
    bathroom: (im|ins) bad|toilette|zähne geputzt
    beach: am strand
    bike: fahrrad \w*gefahren|geradelt|mit dem fahrrad|radtour
    car: (im|mit dem|in einem) auto
    train: (im|in einem|mit dem) (zug|bus)|(zug|bahn|bus) (gefahren|genommen)
