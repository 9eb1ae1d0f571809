import type { Numeral } from "./numeral.js";

/**
 * Folded words for 2 to 19, the tens from 20 and the hundreds from 200. A dash stands for one that is made of other
 * words, or is an English word too ("once", "due"). Words for 1 are left out, since most are also articles.
 */
const GERMAN = `zwei drei vier funf sechs sieben acht neun zehn - zwolf dreizehn vierzehn funfzehn sechzehn siebzehn achtzehn neunzehn
  zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig
  zweihundert dreihundert vierhundert funfhundert sechshundert siebenhundert achthundert neunhundert`;
const DUTCH = `twee drie vier vijf zes zeven acht negen tien - twaalf dertien veertien vijftien zestien zeventien achttien negentien
  twintig dertig veertig vijftig zestig zeventig tachtig negentig
  tweehonderd driehonderd vierhonderd vijfhonderd zeshonderd zevenhonderd achthonderd negenhonderd`;
const ITALIAN = `- tre quattro cinque sei sette - nove dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove
  venti trenta quaranta cinquanta sessanta settanta ottanta novanta
  duecento trecento quattrocento cinquecento seicento settecento ottocento novecento`;
const OTHERS = [
  `deux trois quatre cinq - sept huit neuf dix onze douze treize quatorze quinze - - - - vingt trente quarante cinquante soixante`,
  `dos tres cuatro cinco seis siete ocho nueve diez - doce trece catorce quince dieciseis diecisiete dieciocho diecinueve
  veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
  doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos`,
  `dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis dezessete dezoito dezenove
  vinte trinta quarenta cinquenta sessenta setenta oitenta noventa
  duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos`,
  `dwa trzy cztery piec szesc siedem osiem dziewiec dziesiec jedenascie dwanascie trzynascie czternascie pietnascie szesnascie
  siedemnascie osiemnascie dziewietnascie dwadziescia trzydziesci czterdziesci piecdziesiat szescdziesiat siedemdziesiat
  osiemdziesiat dziewiecdziesiat dwiescie trzysta czterysta piecset szescset siedemset osiemset dziewiecset`,
  `два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать пятнадцать шестнадцать
  семнадцать восемнадцать девятнадцать двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто
  двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот`,
];

const MORE: [words: string, kind: Numeral["kind"], value: number][] = [
  ["eins jeden один одна", "small", 1],
  ["duas dwie две", "small", 2],
  ["vingts", "small", 20],
  ["hundert einhundert honderd cien ciento cem cento sto сто", "multiplier", 100],
  ["tausend duizend mille mila mil tysiac tysiace tysiecy тысяча тысячи тысяч тысячу", "scale", 1e3],
  ["millionen miljoen millon millones milhao milhoes milione milioni milion miliony milionow", "scale", 1e6],
  ["миллион миллиона миллионов", "scale", 1e6],
  ["milliarde milliarden miljard milliard milliards miliardo miliardi miliard миллиард миллиарда", "scale", 1e9],
];

const valueAt = (rank: number): number => (rank < 18 ? rank + 2 : rank < 26 ? (rank - 16) * 10 : (rank - 24) * 100);

/** Adds the number words of the other European languages whose negations Sayso knows. */
export function addForeignNumerals(numerals: Map<string, Numeral>): void {
  const add = (word: string, kind: Numeral["kind"], value: number): unknown =>
    word !== "-" && numerals.set(word, { kind, value, foreign: true });
  const [german, dutch, italian] = [GERMAN, DUTCH, ITALIAN, ...OTHERS].map((list) => {
    const words = list.split(/\s+/);
    words.forEach((word, rank) => add(word, rank < 26 ? "small" : "multiplier", valueAt(rank)));
    return words;
  }) as [string[], string[], string[]];
  for (const [words, kind, value] of MORE) for (const word of words.split(" ")) add(word, kind, value);
  // These three write 25 as one word, and so does Spanish.
  for (let unit = 0; unit < 8; unit++) {
    for (let tens = 18; tens < 26; tens++) {
      const value = valueAt(tens) + valueAt(unit);
      add(`${german[unit]}und${german[tens]}`, "small", value);
      add(`${dutch[unit]}en${dutch[tens]}`, "small", value);
      add(`${italian[tens]}${unit === 0 ? "due" : italian[unit]}`, "small", value);
    }
    add(`veinti${OTHERS[1]!.split(" ", 8)[unit]}`, "small", 22 + unit);
  }
}
