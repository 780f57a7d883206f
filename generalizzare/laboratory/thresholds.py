"""Le soglie da cui dipendono un verdetto o un avviso, tutte qui.

Un *guadagno* è la quota dell'errore quadratico di un rivale che un modello toglie.
"""

# Che cosa si accetta
FEWEST_ROWS = 40
MOST_COLUMNS = 2_000
MOST_CLASSES = 50
FEWEST_IN_CLASS = 7  # tolte due righe per il test, ne resta una per ogni fold
FEWEST_UNITS = 5  # gruppi, istanti o righe di test
FEWEST_TO_TRAIN = 10
FOLDS = 5
LARGE = 5_000  # oltre queste righe, le misure di contorno usano due fold soli
ENOUGH_ROWS = 2_000  # a un modello di una variabile sola
MOST_STRATIFIED = 500  # con più gruppi stratificare è lento, e serve a poco

# Che cosa contiene una colonna
FEW_VALUES = 10  # un target con al più tanti interi è fatto di classi
FEW_CATEGORIES = 24
MANY_CATEGORIES = 100
ALMOST_ALL = 0.95
PROSE_WORDS = 2  # per cella, in un testo libero
YEARS = (1800, 2100)
SKEWNESS = 1  # oltre, la coda destra è lunga
KURTOSIS = 10  # oltre, le code sono pesanti: una gaussiana ha 3
TAIL = 0.025  # la quota di ogni coda che, se è lunga, si riporta al bordo
OUTLIERS = 0.01  # e quella che non conta nel misurare l'ampiezza di una colonna
FAR = 5  # un valore è fuori scala a tante ampiezze dagli altri,
FAR_IN_LOG = 0.75  # e a tante in scala logaritmica, se sono positivi
SUNK = 3  # le deviazioni standard che separano dagli altri un codice negativo
SPIKE = 3  # un codice per «mancante» torna almeno tante volte, e tante più dei vicini
MEASURED_VALUES = 12  # uno zero è isolato tra più valori diversi di così,
ZERO_GAP = 0.5  # se quasi nessuno scende sotto questa parte della mediana,
MOST_ZEROS = 1.5  # e gli zeri non sono più di tante volte gli altri
NOTABLE_SHARE = 0.05  # delle righe: sotto, basta una nota

# La differenza è reale?
CONFIDENCE = 0.95
TIE = 0.05  # entro questo guadagno, se non è reale, vince il più semplice
GLIMPSE = 0.1  # un guadagno così, anche se non è reale, vieta di dire «niente»
FLAT = 0.001  # sotto questo guadagno la griglia delle penalità non si allarga più
MOST_FACTORS = 24  # le colonne da moltiplicare a due a due
MOST_PRODUCTS = 1_000_000  # e termini × righe × classi: oltre, restano gli alberi

# Il tempo
BLOCKS_IN_FOLD = 2  # le prove indipendenti di un fold
BLOCKS_IN_TEST = 8  # e quelle con cui si stima l'incertezza dell'errore
CYCLE_DIP = 0.7  # di tanto deve calare la distanza tra valori lontani un periodo
SAME_DIP = 0.1  # entro questo scarto dal calo maggiore, vince il periodo più corto
LONGEST_PERIOD = 400  # istanti
SHORTEST_SERIES = 3  # istanti, in media
MONTHS_RECUR = 540  # i giorni che servono perché il mese sia una stagione
RECENT = 0.15  # la quota finale delle righe su cui si fa la media recente
LAG_GAP = 0.5  # in passi del target, quanto dista dal valore di ieri chi lo contiene
CLOCK = 0.995  # la correlazione con il tempo di una colonna che ne fa le veci

# Il guadagno regge a una divisione più severa, o senza una variabile?
MOST_OF_THE_GAIN = 0.5  # non regge se ne sparisce questa parte,
ERROR_GROWTH = 2  # o se l'errore quadratico si moltiplica per tanto,
LEAST_LOSS = 0.02  # purché cresca almeno di questa quota di quello della baseline
NOTABLE_GROWTH = 1.25  # da qui in su regge, ma merita un avviso
FEWEST_SUBJECTS = 10
MOST_SPLITS = 4  # quante colonne provare come soggetti
RESEMBLANCE = 0.25  # la parte del guadagno che la somiglianza tra righe deve valere
RECOGNISABLE = 0.25  # la somiglianza, nelle altre variabili, delle righe di un soggetto
MOST_OF_THE_LIKENESS = 0.75  # quanta ne deve conservare una parte di codice più corta
REPEATED = 0.3  # la quota di righe che deve avere una compagna
TWIN_GAP = 1.5  # il salto di distanza tra le righe quasi uguali e le altre
MOST_TWINS = 50  # i vicini tra cui cercarlo
BEYOND_CHANCE = 2  # quante volte più copie che a colonne rimescolate
FILE_BLOCKS = 20

# Il risultato si regge su una o due variabili?
STRONG = 0.9  # da sola, una variabile così è sospetta se le altre aggiungono poco
GIVEAWAY = 0.97  # e una così lo è sempre
EXACT = 0.99
FORMULA_RESIDUAL = 0.002  # in deviazioni standard: meno di così non è rumore
FEWEST_MARKED = 15  # le righe fuori dalla fascia più grande, per parlare di fasce
MARKED_SHARE = 1 / 3  # la parte di una classe che una colonna rada deve coprire
DECISIVE = 0.5  # una somiglianza tra righe che conta più di tutto il resto
MOST_VARIABLES = 40  # quante esaminarne una per una
MOST_PAIRED = 8  # quante a coppie
MOST_TERMS = 12  # e quante in una formula

# Le righe nuove
COVERAGE = 0.9
LEAST_COVERAGE = 0.8
ADAPTIVE = 4  # diviso per le righe: il miglioramento che giustifica larghezze diverse
EDGE = 0.1  # delle ampiezze: di tanto un valore può uscire dai vecchi senza avviso
TREND = 0.3  # da questa correlazione con il tempo, un target può battere i primati
SHIFT = 0.15  # distanza di Kolmogorov, o differenza nella quota di una categoria
FALSE_ALARMS = 0.01
OTHER_UNIT = 3  # di tante volte la mediana nuova deve uscire dai valori consueti
