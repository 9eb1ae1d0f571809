const any = (phrases: string): string => `(?:${phrases.trim().split(/,\s*/).join("|")})`;
const anywhere = (phrases: string): RegExp => new RegExp(`\\b${any(phrases)}\\b`);
const LEAD_IN = "(?:(?:oh|ah|well|so|and|but|okay|ok|yeah|yes|no|right|then|just|also|now|please|actually) )*";
const opening = (phrases: string): RegExp => new RegExp(`^${LEAD_IN}${any(phrases)}\\b`);

export const EDIT_VERBS = `add, make, put, move, change, remove, take, drop, hide, show, swap, switch, replace, rename, fix, set, turn, send,
  give, use, delete, kill, cut, bump, raise, lower, sort, split, merge, link, stick, let, keep, have, get rid, lose, increase, reduce, shrink,
  include, allow, require, block, limit, cap, default, flag, label, call, pin, highlight, update, correct, extend, shorten, build, bring,
  pull, push, filter, group, export, return, log, save, store, display, disable, enable, restrict, lock, strip, round, reorder, wire`;

/**
 * Families of phrases, matched against a sentence's plain words. Single words do not carry from one trade's calls
 * to another's; these do. How much each family counts is fitted, not written here.
 */
export const CUES: Record<string, RegExp> = {
  ask: anywhere(`(?:can|could|would|will|cant|couldnt) (?:you|we), (?:can|could|might) (?:it|that|they|there|the \\w+(?: \\w+)?) (?:just |not |also |maybe )?(?:be|say|go|show|have),
    (?:can|could) i (?:get|have), is there (?:a|any|some) way, (?:would|is) it (?:be )?possible, any chance, please, do you mind`),
  want: anywhere(`(?:i|we|they|she|he) (?:really |just |do |also |still |definitely )?(?:want|wants|need|needs), (?:id|wed|i would|we would) (?:really |much |also )?(?:like|love|prefer|rather|want),
    i wish, i was hoping, i dont want, we dont want, we cant have`),
  must: anywhere(
    `should, shouldnt, needs? to, has to, have to, (?:s|ve|has|have) got to, gotta, must, ought to, supposed to, meant to`,
  ),
  wish: anywhere(`(?:would|itd|thatd|it would|might) be (?:really |so |much )?(?:nice|great|good|better|helpful|handy|useful|easier|lovely|cool), i wonder(?:ed)? (?:if|whether), wondering,
    what if, how about, what about, why not, why dont, if (?:i|we|it|you|they) could, if there (?:was|were), maybe (?:we|just|a), ideally, suppose`),
  order: opening(EDIT_VERBS),
  editVerb: anywhere(EDIT_VERBS.replace(/ (?:let|have|call|take|keep|get rid|use|give),/g, "")),
  promise: anywhere(
    `(?:ill|i will|we will|well|im going to|im gonna|i shall) (?:just |also |go ahead and )?${any(EDIT_VERBS)}`,
  ),
  future: anywhere(`ill, i will, we will, i shall`),
  offer: anywhere(
    `(?:i|we) (?:can|could) (?:just |also |easily |probably )?${any(EDIT_VERBS)}, (?:do you )?want me to, would you like, shall i, should i, what i (?:can|could) do, would (?:that|it) help`,
  ),
  lets: anywhere(`lets (?:just )?${any(`${EDIT_VERBS}, do, go with`)}`),
  noted:
    anywhere(`got it, noted, will do, on it, consider it, (?:on|to) (?:the|my) list, writing (?:that|it) down, (?:make|making) a note, ticket, can do,
    i can do (?:that|it), ill do (?:that|it), leave (?:it|that) with me, done`),
  easy: anywhere(
    `easy, no problem, not a problem, simple, quick (?:one|fix|change), (?:five|ten|two) minutes?, (?:an|half an) hour, small change, one line, trivial, doable, not hard, straightforward`,
  ),
  concede:
    anywhere(`(?:thats|its) (?:a|my) (?:real )?(?:bug|fault|mistake|typo), thats on (?:me|us), my (?:bad|fault|mistake), good (?:catch|point|call|spot), fair (?:enough|point), thats fair,
    youre right, i forgot, i missed, hard ?coded, placeholder, oversight, makes sense`),
  agree: anywhere(
    `do (?:that|it), yes please, go (?:on|ahead|for it), lets do, that works, that would (?:be|help|work|do), thatd be, sounds good, perfect, exactly, love that, agreed, deal`,
  ),
  yes: /^(?:oh |ah )?(?:yes|yeah|yep|sure|okay|ok|right|absolutely|definitely|certainly|of course|fine|alright|all right|understood)\b/,
  no: /^(?:oh |ah |god )?(?:no|nope|nah)\b/,
  surprise: /^(?:oh|ah|huh|ugh|oof|ooh|whoa|wow|yikes|oops|wait|hang on|hold on)\b/,
  fails:
    anywhere(`(?:doesnt|dont|didnt|wont|cant|couldnt|isnt|does not|cannot|can not|never|not) (?:\\w+ )?(?:work|load|show|find|see|read|tell|open|save|send|get|let|say|match|fit|update|come|go|appear)\\w*,
    broken, crash\\w*, freez\\w*, error, errors, fails?, failed, times? out, timed out, stuck, bug, blank, disappear\\w*, missing, wrong, twice, duplicates?, lost, cut off, gone`),
  lacks: anywhere(
    `theres no, there is no, there isnt, no way (?:to|of), nowhere, wheres the, where is the, it only, only (?:shows|lets|has|does), nothing (?:happens|tells|says), still says`,
  ),
  too: anywhere(
    `too (?!\\w*ly)\\w+, tiny, huge, enormous, slow, forever, confus\\w+, annoying, ugly, hate, hard to, clutter\\w*, squint\\w*, unreadable, a (?:bit|little) \\w+`,
  ),
  chore: anywhere(
    `every (?:single )?(?:time|day|morning|week), by hand, manually, (?:i|we|they) (?:have|had) to, keeps? \\w+ing, over and over, one (?:by one|at a time), all over again`,
  ),
  users: anywhere(
    `people, customers?, users?, clients?, nobody, somebody, everyone, they (?:think|call|ring|dont|cant)`,
  ),
  why: opening(`why, how come, whats, where, whose, who`),
  product:
    anywhere(`buttons?, pages?, screens?, links?, fields?, forms?, menus?, tabs?, columns?, filters?, labels?, icons?, fonts?, colou?rs?, logo, banner, header, footer, photos?, images?,
    emails?, notifications?, alerts?, reports?, exports?, search, list, box, dropdown, pop ?up, dashboard, text, title, message, warning, option, default, endpoint, api, date, status, login`),
  place: anywhere(
    `(?:at|to|on|up) the (?:very )?(?:top|bottom|left|right|front), next to, under(?:neath)?, above, below, instead, everywhere, every page, automatically, by default`,
  ),
  degree: anywhere(
    `bigger, smaller, larger, darker, lighter, shorter, longer, higher, lower, faster, clearer, bolder, wider, fewer`,
  ),
  says: anywhere(`it says, that says, should say, to say, just say, call it, wording, the word`),
  number:
    /\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|twenty|thirty|forty|fifty|sixty|ninety|hundred)\b/,
  handOver: anywhere(
    `(?:send|email|forward|get) (?:you|me|us|it|them|that|those|over), (?:ill|i will|i can|let me) (?:ask|check|find|dig|talk|chase|confirm|look into|write|reach|follow|ping|review|open), get back to`,
  ),
  deadline: anywhere(
    `today, tonight, tomorrow, this (?:afternoon|week|evening), by (?:\\w+day|the end|end of|next), after (?:this|the) call, end of (?:the )?(?:day|week)`,
  ),
  settle: anywhere(
    `(?:thats|its) (?:settled|decided), (?:we|weve) (?:agreed|decided), (?:were|we are) going with, (?:well|lets) go with, (?:the|our) decision is, (?:we have|theres) consensus, no objections?`,
  ),
  call: anywhere(
    `(?:share|sharing|see) (?:my|your) (?:screen|slides), (?:can|could) (?:you|everyone|everybody) (?:all )?(?:hear|speak up|unmute|mute yourself), (?:youre|you are) (?:on mute|muted|breaking up)`,
  ),
  keep: opening(
    `(?:dont|do not) (?:you dare )?(?:change|touch) (?:that|it|a thing|anything)(?: its \\w+)?$, i (?:love|really like) (?:it|that|this|the \\w+)$`,
  ),
  logistics:
    anywhere(`(?:share|sharing|see) the screen, sharing, hear (?:me|you|us), mute\\w*, camera, zoom in, scroll (?:up|down|back), go back, frozen?, connection, recording,
    in the chat, one (?:sec|second|moment), bear with, agenda, next (?:item|topic), be right back, go to the, click on, pull (?:it|that) up`),
  meeting: anywhere(
    `same time, next (?:call|meeting|week|\\w+day), invite, calendar invite, hard stop, catch up, bye, see you, thanks? (?:you )?(?:everyone|all), good morning, how are you, weekend`,
  ),
  demo: anywhere(
    `(?:ill|let me|im going to|im gonna) (?:just )?(?:show|click|pick|open|go|walk|share|start|type|pretend|log|scroll), you can see, youll see, this is (?:the|where|what), heres, if i (?:click|tap|go), as you can`,
  ),
  praise: anywhere(
    `love (?:it|the|this), i like (?:it|the|that|this), looks? (?:great|good|lovely|nice), beautiful, gorgeous, (?:dont|do not) (?:you dare )?(?:change|touch), leave (?:it|that|them), as it is, much better`,
  ),
  already: anywhere(
    `already, last (?:time|week), ive (?:\\w+ed|done|put|made), i (?:fixed|added|changed|moved), thats (?:in|done|fixed), you asked`,
  ),
  someday: anywhere(
    `some ?day, one day, eventually, down the (?:road|line), in theory, if we ever, next year, phase two, not (?:asking|now|for now|today), thinking out loud, dream, kidding, joking, hypothetical\\w*`,
  ),
  refuse: anywhere(
    `absolutely not, no way, (?:id|i would) rather not, i wouldnt, not worth, out of scope, bad idea, were not (?:doing|going), lets not, no thanks?, dont need, park`,
  ),
  retract:
    anywhere(`forget (?:it|that|the|about|what|i|my), never ?mind, scrap, scratch, strike, take (?:it|that) (?:back|off), cross\\w* (?:\\w+ )?(?:off|out), dont (?:bother|do|build|add), skip (?:it|that|the),
    withdraw\\w*, leave (?:\\w+ ){1,3}(?:as|how|the way|where|alone), after all, changed my mind, (?:drop|kill|cancel) (?:it|that), off the list, ignore (?:me|that|what)`),
  refersBack: anywhere(
    `i said, (?:you|we) said, i (?:told|asked) (?:you|for), earlier, (?:going|go|come|coming) back to, that \\w+(?: \\w+)? thing, the \\w+(?: \\w+)? thing, thinking about, second thoughts?, at the start`,
  ),
  amend: anywhere(`make (?:it|that) \\w+$, instead of, not \\w+$, rather than, better make, lets say, change that to`),
  recap: anywhere(
    `recap, (?:read|run|go) (?:\\w+ )?(?:back|through), sum(?:marise|marize| up|mary), my (?:list|notes), (?:so )?(?:i have|ive got), did i miss, wrap up, to confirm, action items`,
  ),
  shift: opening(
    `next, another thing, (?:one|the) (?:more|other|last|next|second|third) (?:thing|one|point), moving on, anything else, what else, second(?:ly)?, third(?:ly)?, while (?:were|youre|i), separately, last(?:ly| thing), speaking of`,
  ),
  also: /^(?:(?:oh|and|okay|so) )*(?:also|oh and)\b|^and (?:the|can|could|then the|i want|we need)\b/,
  past: anywhere(`was, were, said, told, went, came, had`),
  opinion: anywhere(`i think, i guess, i feel like, kind of, sort of, basically, in general, i dont know`),
};
