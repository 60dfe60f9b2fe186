"""The words around a place's name."""

from epidesk.events.names import word_set

# Phrases that hold a place's name and are about something else, or name no one country.
NOT_PLACES = (
    "guinea pig; guinea pigs; guinea fowl; guineafowl; guinea hen; Gulf of Guinea; New Guinea; "
    "golfe de Guinée; cochon d'Inde; cochons d'Inde; conejillo de Indias; conejillos de Indias; "
    "turkey farm; turkey farms; turkey flock; turkey flocks; turkey meat; turkey products; "
    "turkey breast; turkey burgers; turkey poults; turkey plant; turkey producer; turkey vulture; "
    "ground turkey; raw turkey; wild turkey; commercial turkey; deli turkey; "
    "Canada goose; Canada geese; Brazil nut; Brazil nuts; Norway rat; Norway rats; Jersey cow; "
    "Jersey cows; Jersey cattle; Guernsey cows; German shepherd; French fries; French bulldog; "
    "Spanish flu; Spanish influenza; Hong Kong flu; Russian flu; Spanische Grippe; "
    "grippe espagnole; gripe española; Egyptian fruit bat; Egyptian fruit bats; Egyptian rousette; "
    "Indian flying fox; Muscovy duck; Peking duck; Pekin duck; Brussels sprouts; Panama disease; "
    "Aspergillus niger; Sudan dye; Sudan red; Congo red; India ink; Chile pepper; "
    "chile peppers; traditional Chinese; Chinese New Year; Chinese restaurant; Mexican restaurant; "
    "Indian restaurant; Thai restaurant; Italian restaurant; Mexican style; Greek yogurt; "
    "CAR T; US dollars; US dollar; Swiss francs; New Delhi metallo; New England Journal; "
    "Lake Chad; lac Tchad; Lake Victoria; Lake Malawi; Lake Tanganyika; Lake Albert; Niger River; "
    "River Niger; Congo River; Congo Basin; Jordan River; Gulf of Mexico; Gulf of Oman; "
    "South China Sea; South China Morning Post; Sea of Japan; Indian Ocean; océan Indien; "
    "Indian subcontinent; West Indies; American Indian; Native American; African American; "
    "Latin American; South American; North American; Central American; Pan American; "
    "America; Americas; Latin America; South America; North America; Central America; Amérique; "
    "Amerika; Africa; Afrika; Afrique; West Africa; East Africa; Central Africa; North Africa; "
    "Southern Africa; Asia; Asie; Asien; Europe; Europa; Middle East; Caribbean; Caribe; Pacific; "
    "Atlantic; Mediterranean; Eastern Mediterranean; Western Pacific; Sahel; Sahara; Arctic; "
    "Antarctica; Oceania; Arabian Peninsula; Horn of Africa; United Nations; European Union; "
    "Agence France-Presse; France Presse; France 24; Deutsche Welle; Deutsche Presse-Agentur; "
    "Air France; New York Times; Washington Post; Wall Street; Voice of America; Al Jazeera; "
    "Red Cross; Cruz Roja; Pasteur; Robert Koch; Johns Hopkins; Reuters; Xinhua; Hajj; Ramadan; "
    "Corona; Ebola; Delta variant; WHO; OMS; ECDC; CDC; PAHO; FAO; OIE; UNICEF; MSF; ProMED"
)

PROVINCE_WORDS = word_set(
    "province provinces state states region regions governorate governorates oblast krai "
    "prefecture territory department emirate Provinz Provinzen Bundesstaat Bundesland état région "
    "département wilaya gouvernorat provincia provincias estado estados departamento região "
    "область край провинция штат"
)
DISTRICT_WORDS = word_set(
    "district districts county counties zone zones municipality division parish regency township "
    "subdistrict commune LGA woreda upazila canton Landkreis Kreis Bezirk Distrikt comté "
    "distrito condado municipio район округ"
)
TOWN_WORDS = word_set(
    "city town village capital island locality suburb Stadt Hauptstadt Dorf Insel ville capitale "
    "île localité ciudad localidad isla cidade город село"
)
# These may stand between a rank and its name: "province of Ituri", "zone de santé de Beni".
RANK_LINKS = word_set("of de du d del do da la l santé")
LOCATIVES = word_set(
    "in at from near around across throughout to im aus bei nach à au aux en dans em no na в во из"
)
LIST_LINKS = word_set("and in with cases deaths und et y")
TALLY_VERBS = word_set("has reported reports recorded confirmed meldet compte registra suma tem")
# These may stand between a locative and its name: "in northern Ituri".
DIRECTIONS = word_set(
    "north south east west northern southern eastern western central northeast northwest "
    "southeast southwest northeastern northwestern southeastern southwestern upper lower greater "
    "nord sud est ouest centre center norte sur sul este oeste centro oriental occidental "
    "rural metro downtown coastal the"
)
# Many countries have a division called so. They are places only beside a rank.
GENERIC_NAMES = DIRECTIONS | word_set(
    "Центральный Северный Южный Западный Восточный "
    "capital coast littoral plateau plateaux lakes lake islands island national federal general "
    "union unity river rivers valley highlands delta savanes maritime far extreme midlands "
    "metropolitan health hospital university city state region district province mountain bay "
    "centrale orientale ministry government public port airport college area town village"
)
# Capitalised without being names.
NEVER_PLACES = word_set(
    "January February March April May June July August September October November December "
    "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Monday Tuesday Wednesday Thursday Friday "
    "Saturday Sunday Mon Tue Wed Thu Fri Sat Sun Januar Februar März Mai Juni Juli Christmas "
    "Easter English Arab Christian Muslim Mod The This That These Of As On In At To By For From "
    "With And But Most Many Some All One Two Three Four Five Six Ten Date Source Update Die Der "
    "Das Les Los Las Une Una Con Por Para Este Esta Sin Son Von Bei "
    "First Second Александр Наталья "
    "Aedes Culex Santé Salud Saúde"
)
# Common words that start no name worth the look-up.
NEVER_STARTING = word_set("in as on of it all")
HONORIFICS = word_set(
    "Dr Mr Mrs Ms Miss Prof Professor Sir President Minister Governor Senator Director spokesman "
    "spokeswoman spokesperson Herr Frau Mme Sr Sra Dra doctor doctora docteur"
)
# Countries and large places that are also people's names.
PERSONAL_NAMES = word_set(
    "Jordan Chad Georgia Israel Virginia Victoria Washington Charlotte Austin Florence Sofia "
    "Holland Maurice Salvador Santiago Adelaide Orlando Houston Lincoln Hamilton Kent Carolina"
)
# A capitalised neighbour among these does not make a place part of a person's name.
INSTITUTION_WORDS = word_set(
    "Health Ministry Ministries Department Public Government National IHR Focal University "
    "Hospital General Medical Centre Center Centers Institute Veterinary Food Agriculture "
    "Animal Division Airport International Office Laboratory Regional Provincial Municipal "
    "Authority Agency Council Republic Kingdom Autonomous Special Hashemite Gesundheitsamt"
)
# Where a text in this language that names no country is most likely from.
HOME_COUNTRIES = {
    "de": ("DE", "AT", "CH"),
    "fr": ("FR",),
    "es": ("ES",),
    "pt": ("BR",),
    "ru": ("RU",),
}
# Provinces that are as likely to be meant as the country of the same name.
RIVALS_OF_COUNTRIES = frozenset({("US", "Georgia"), ("CD", "Équateur")})
# These point to the Georgia in the United States.
AMERICAN_WORDS = word_set("CDC USDA FDA county counties statewide governor")
# As a sentence's first word or in a headline, these are seldom the country.
ORDINARY_COUNTRIES = word_set("Того Jersey Reunion Maurice Island Granada Dominique")
