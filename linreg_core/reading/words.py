"""What words mean, in the languages that housing files come in. Data only.

Entries are separated by commas, and compared without case, accents or punctuation. One matches a
whole word or phrase; * stands for more letters, ^ for the start of the name and $ for its end.
A currency sign in a name reads as the word "currency".
"""

MEANINGS = {
    "price": """*price*, prix, *preis*, preco, precio, prezzo, *prijs*, *pris, cena, ceny, pret,
        fiyat*, harga, gia, *hinta, vetelar, ^ar$, kaina, cijena, valeur fonciere, *koopsom*,
        kopeskilling, цена, стоимость, ціна, τιμη, *价*, *價*, *価格*, *가격*, *금액*, *매매가*,
        سعر, السعر, מחיר, ราคา""",
    "worth": """value, worth, valor, valore, valeur, *wert, waarde, wartosc, rent, *miete, loyer,
        aluguel, alquiler, affitto, huur, kira, czynsz, sell, sold for, cost, amount, amt, montant,
        importe, betrag, consideration, medv, apprais*, *estimate, valuation, assess*, avm, *租金*,
        *家賃*""",
    "final": "sale*, sold, close, closing, selling, final, kauf*, verkauf*, vente, venta, *成交*",
    "not final": """list*, ask*, original, previous, prior, last, estimat*, zestimate, assess*,
        apprais*, tax, land, log, ln, index, id, old, predicted, angebot*, *挂牌*""",
    "logarithm": "log, ln, lg, log10, log2, log1p, logged, ^logprice, ^lnprice, ^lprice",
    "difference": "change, diff*, reduction, discount*, premium, gain, profit, over",
    "discount": """commission, discount*, rabatt, remise, desconto, descuento, sconto, korting,
        скидка""",
    "price rate": "ppsf, psf, ppsm, ppsqft, ppm2, pm2",
    "of a market": "avg, average, mean, median, neighbo*, regional, index, *均价*",
    "rate": """per, pro, por, par, rate, ratio, ppsf, psf, pps, ppsm, ppm, pm2, unit, yield, /,
        *单价*, *單價*, за""",
    "charge": """tax*, commission, fee, fees, duty, deposit, hoa, condo*, iptu, charges, *kosten,
        hausgeld, maintenance, *steuer, income, salary,
        insurance, depozito, kaution, aidat""",
    # A blank in one of these means that none was paid.
    "fee": """concession*, credit*, commission, fee, fees, hoa, condo*, charges, hausgeld, aidat""",
    "goods": """mileage, odometer, engine, horsepower, hp, fuel, transmission, gearbox, mpg,
        cylinder*, carat, ram, cpu, brand, make, manufacturer, hull, km driven, kms""",
    "person": "host, agent, seller*, vendor, owner, user*, author, contact, publisher, posted by",
    "status": "*status*, statut, estado, stato, статус, *状态*",
    "validity": "valid, validity, validcode, *qualified, ^qual code, arms length, arm s length",
    "currency": """^currency$, ^currency code$, moneda, moeda, devise, wahrung, valuta, waluta,
        валюта""",
    "of a sale": """sale*, sold, list*, mls, property, home, standard, current, transaction, deal,
        offer, market, code, cd, flag, is, of, de, del, qual, arm, arms, s, length""",
    "whole": "total*, *总*",
    # These four are matched with the levels of a column. "closed" needs a name that says status.
    "sold": "sold, ^past sale$, ^sld$, verkauft, vendu*, vendid*, verkocht, 已售, 成交",
    "closed": "closed, ^cls$, ^clsd$, ^s$",
    "for sale": """active, ^act$, ^a$, for sale, coming soon, on market, available, listed, ^new$,
        price change*, zu verkaufen, a vendre, en venta, te koop, 在售""",
    "not sold": """pending, contingent, under contract, under offer, stc, withdrawn, expired,
        cancel*, terminated, off market, hold, not sold, unsold, reserv*, ^p$, ^w$, ^x$""",
    "another time": """built, build*, construct*, bau*, reno*, remod*, review*, since, birth*,
        availab*, regist*, updat*, scrap*, open house, expir*""",
    # These three label a date, an amount or a whole card in copied listings.
    "date of sale": "sale date, date of sale, last sale, ^sale$, closing, verkaufsdatum, kaufdatum",
    "on the market": """list*, relist*, delist*, ask*, guide, offer*, for sale, to rent, for rent,
        rented, added, posted, published, reduced, cut, drop*, change*, increase*, open, inspect*,
        viewing*, tour, auction*, *estimate*, valu*, assess*, online, eingestellt, inseriert,
        reduziert, besichtigung*, verfugbar, bezugsfrei, frei ab""",
    "offered": """for sale, ^active$, coming soon, new listing, zu verkaufen, a vendre, en venta,
        te koop""",
    "outcome": "^y$, ^target$, ^response$, ^outcome$, ^dependent$",
    "area": """area, size, *esize, gla, sfla,
        sq*, *sqft*, sf, ft2, square*, m2, м2, qm, mq, mp, quadrat*, living,
        *flache*, wfl, surface*, superfi*, *oppervlak*, powierzchnia, metraz, plocha, suprafata,
        terulet, alapterulet, boarea, *areal, boyta, metrekare, alan*, metros, metri, luas,
        dien tich, площадь, площа, εμβαδον, *面积*, *面積*, *면적*, *坪数*""",
    # A name that has only these beside its word for area is the floor area of the home.
    "of the home": """living, liv, gr, total*, gross, net, floor*, built*, up, building, bldg,
        house, home, flat, apartment, interior, finished, heated, usable, carpet, super, feet, foot,
        footage, ft, m, meter*, metre*, in, of, the, de, en, bati*, reelle, habitable, carrez, util,
        construida, privativa, commerciale, uzytkowa, brut, cuadrados, quadri, space, approx, общая,
        кв, м""",
    "extra": """lot*, land*, plot*, acre*, terrain, terreno, grund*, *tomt*, perceel*, dzialk*,
        garage*, parking, car, cars, basement, bsmt, keller*, pool, porch, deck, patio, terra*,
        balcon*, balkon*, garden, garten*, jardin, yard, attic, kitchen, fireplace*, storage,
        участ*, кухн*, *土地*, *대지*""",
    "rooms": """*room*, *bed*, bdrm*, ambientes, bd, br, *bath*, ba, bhk, *zimmer*, zi, piece*,
        chambre*, habitacion*, dormitorio*, bano*, quarto*, banheiro*, local*, camere, bagni,
        *kamer*, poko*, oda, комнат*, *室*, *방*""",
    "count": """floor*, stor*, etage*, level*, units, car, cars, parking, garage*, owners, of, de,
        von, photos, views, days""",
    "floor": "floor*, etage*, level, stock*, piso, planta, piano, andar, pietro, kat, этаж",
    "renovation": "reno*, remod*, refurb*, *sanier*, modern*, reform*, ремонт*",
    "place": """location, locality, district, neighbo*, nbhd, suburb, city, town, village,
        borough, county, region*, ward, zone, municipality, subdivision, community, ort, stadt*,
        *bezirk, lage, gemeinde, ville, commune, quartier, arrondissement, barrio, ciudad, distrito,
        municipio, bairro, cidade, citta, quartiere, comune, zona, wijk, plaats, stad, miasto,
        dzielnica, ilce, mahalle, sehir, район, город, метро, *区*, *區*, *지역*, *시군구*,
        *법정동*""",
    "postal": """zip$, zipcode$, zip code$, zip5$, postcode$, post code$, postal$, postalcode$,
        postal code$, ^zip or, plz, postleitzahl, cep, pincode, pin code, cap$, kod pocztowy,
        postnummer, *邮编*""",
    "coordinate": "x, y, easting, northing, *coord*",
    "latitude": """lat, latitude, lattitude, latitud, latitudine, breitengrad, широта,
        *纬度*, *緯度*""",
    "longitude": """lon, long, lng, longitude, longtitude, longitud, longitudine, langengrad,
        долгота, *经度*, *経度*""",
    "east": "^x$, easting, ^x coord*, ^xcoord*, ^coord x$",
    "north": "^y$, northing, ^y coord*, ^ycoord*, ^coord y$",
    "assessment": """assess*, av, apprais*, tax value, taxable, rateable, cadastr*, einheitswert,
        woz""",
    "earlier": "orig*, first, initial, previous, prior, old, start*",
    "terms of sale": "financing, sale type, sale condition",
    # What became of a home on the market. One that is yet to be valued has none of these.
    "marketing": """dom, cdom, adom, on market, on the market, on mkt, daysonmarket, days on,
        weeks on, time on site, days listed, weeks listed, months listed, days active, days to sell,
        days to close, days to contract, days to offer, days to pending, time to sell, listing age,
        offers, bids, bidders, showings, viewings, inquiries, enquiries, saves, page views,
        visits, visit count*,
        pageviews, listing views, online views, view count, views count, of views, # views,
        num views, total views, photos, photo count, price cut*, price drop*, price reduction*,
        price changes, open house*, favorite*, favourite*, interested, financing, vermarktungsdauer,
        tage online, aufrufe, besichtigungen, jours sur le marche, delai de vente,
        dias en el mercado, dias no mercado, giorni sul mercato, dagen te koop,
        *成交周期*, *带看*, *浏览*""",
    "concession": "concession*, seller credit*, seller paid",
    "asking": "list*, ask*, angebot*, offer*",
    "identifier": """id$, pid$, uid$, uuid$, guid$, mls$, mls #, apn$, parcel$, parcelle$, ^id,
        ^unnamed, rowname$, rownames$, objectid, listingid, propertyid, houseid, rowid, parcelid,
        zpid, folio, *phone*, tel, telefon*, fax""",
    # In a table of homes, these are not quantities either.
    "reference": """area code, page, seite, block, bbl, book, url, link, agent, agency, broker,
        seller*, buyer, owner, realtor, makler, title, description, *hausnummer, voie,
        disposition""",
    "address": "address, adresse, direccion, endereco, indirizzo, adres, адрес, *地址*, ^listing$",
    "numbered": "no$, nr$, num$, number$, #$, *nummer$, ^no, ^nr, ^numero, ^номер",
    "row number": """^no$, ^nr$, ^num$, ^number$, ^#$, ^order$, ^index$, ^idx$, ^row$, ^obs$,
        ^observation$, ^record$, ^case$, ^ref$, ^reference$, ^serial$, ^key$, ^level 0$, ^s no$,
        ^sr no$, ^sl no$, ^lfd nr$, ^sno$, ^serial no$, ^序号$, ^编号$""",
    "class": """*class, *klasse, classe, code$, ^code, ^codigo, cd$, type$, ^type, *typ$, ^tipo,
        category, categor*, style, zoning, ^тип""",
    "date": "date, fecha, data, sold on, listed on, *datum*, tarih*, дата, *日期*, *时间*, *년월*",
    "period": "month*, year*, week*, day*, quarter*, period*, time, t, trend, age",
    "year": "year, yr, yyyy, *jahr, annee, an, ano, anno, jaar, rok, yil, год, *年*, *년*",
    "month": """month, mo, mon, mth, mm, *monat, mois, mes, mese, maand, miesiac, ay, месяц, *月*,
        *월*""",
    "day": "day, dd, tag, jour, dia, giorno, dag, dzien, gun, день, *日*, *일*",
    "built": """built, blt, build*, constr*, bau*, bouw*, costruzione, budowy, постро*, *建*, *築*,
        *건축*""",
    "time of sale": """^date$, ^datum$, ^fecha$, ^data$, ^дата$, ^month$, ^quarter$, *sale*, sold,
        clos*, transact*, transfer, trade*, *kauf*, mutation, vente, venta, venda, *成交*,
        *계약*""",
}

TOTALS = """total, totals, subtotal, sum, summe, zwischensumme, gesamt, gesamtsumme, insgesamt,
    ergebnis, gesamtergebnis, totaal, totale, totalt, summa, suma, somme, soma, razem, toplam,
    celkem, итого, всего, 合计, 总计, 小计, 合計, 小計, 합계, 소계"""
STATISTICS = """average, averages, avg, mean, median, count, min, max, minimum, maximum, stdev,
    mittelwert, durchschnitt, moyenne, médiane, promedio, media, média, mediana, gemiddelde,
    mediaan, średnia, ortalama, среднее, медиана, 平均, 평균"""
# These may stand beside one of those, as in "Grand total".
OF_ALL = "grand, sub, overall, general, général, generale, geral"
# Some of those are also the names of people and places.
ALSO_NAMES = "average, max, min, count, media, sum, suma, summa, soma, somme"
# Beside these, "Average" and "Total" are grades too.
GRADES = """excellent, very good, good, fair, poor, bad, above average, below average, high, low,
    partial, minor, major, gut, schlecht, bonne, faible, buena, alta, baja, bassa, parcial"""

# A month may be cut short, to three letters or more.
MONTHS = (
    "january, januar, janvier, enero, gennaio, janeiro, januari, janner, stycznia, styczen, ocak,"
    " январь, января",
    "february, februar, fevrier, febrero, febbraio, fevereiro, februari, lutego, luty, subat,"
    " февраль, февраля",
    "march, marz, maerz, mrz, mars, marzo, marco, maart, mrt, marts, marca, marzec, mart, марта",
    "april, avril, abril, aprile, kwietnia, kwiecien, nisan, апрель, апреля",
    "may, mai, mayo, maggio, maio, mei, maja, mayıs, mayis, маи, мая",
    "june, juni, juin, junio, giugno, junho, czerwca, czerwiec, haziran, июнь, июня",
    "july, juli, juillet, julio, luglio, julho, lipca, lipiec, temmuz, июль, июля",
    "august, aout, agosto, augustus, augusti, sierpnia, sierpien, agustos, августа",
    "september, septembre, septiembre, settembre, setembro, wrzesnia, wrzesien, eylul, сентябрь,"
    " сентября",
    "october, oktober, octobre, octubre, ottobre, outubro, pazdziernika, ekim, октябрь, октября",
    "november, novembre, noviembre, novembro, listopada, kasım, kasim, ноябрь, ноября",
    "december, dezember, decembre, diciembre, dicembre, dezembro, desember, grudnia, grudzien,"
    " aralık, aralik, декабрь, декабря",
)

NO_FOR_YES = {
    **{"yes": "no", "y": "n", "true": "false", "t": "f", "ja": "nein", "oui": "non"},
    **{"si": "no", "sí": "no", "sì": "no", "sim": "não", "tak": "nie", "да": "нет", "是": "否"},
}

GROUND_FLOOR = """ground, gf, eg, erdgeschoss, rdc, rez, bajo, planta baja, piano terra, terreo,
    parter, begane grond, zemin"""

STREETS = {
    **{"street": "st", "road": "rd", "avenue": "ave", "drive": "dr", "lane": "ln", "court": "ct"},
    **{"place": "pl", "boulevard": "blvd", "north": "n", "south": "s", "east": "e", "west": "w"},
}
