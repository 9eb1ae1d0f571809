/** What a word or phrase does to the words around it. */
export type Role =
  /** A hesitation or a throwaway word, which can go without changing anything. */
  | "filler"
  | "negation"
  /** "No" as an answer or an interruption: it negates no verb. */
  | "answer"
  | "condition"
  /** "When" and "once" set a condition only on the clause next to them. */
  | "timing"
  | "hedge"
  /** Turns against what follows without a "not": "I doubt", "instead of". */
  | "doubt"
  | "correction"
  /** Opens a clause that an earlier negation does not reach. */
  | "conjunction"
  | "plain";

/** Words are folded, and phrases are joined with `_`. `plain` lists phrases that only look as if they had a role. */
type WordLists = { common: string } & Partial<Record<Role, string>>;

export const LANGUAGES = {
  english: {
    common: `the a an and or but so if of to in on at for with from by as about up out is are was were be been am have has had do does
      did will would can could should must not no i you we they he she it 's 'd this that these those there here what which who how when
      where why my your our their his her its me us them yes yeah okay just like think know want need get got make go going all some any
      one more very really then than now because please let well right thanks um uh`,
    filler: `um umm uh uhh uhm er erm eh ah oh mm mmm mhm hm hmm huh yeah actually basically literally honestly anyway`,
    negation: `not no never none nothing nobody nowhere neither nor without hardly barely scarcely non un`,
    answer: `nope nah`,
    condition: `if unless except whether provided providing assuming supposing otherwise depending depends as_long_as so_long_as
      in_case on_condition subject_to only_when only_after only_once only_for apart_from other_than pending
      in_the_event on_the_condition contingent excluding aside_from only_with barring`,
    timing: `when whenever once until as_soon_as`,
    hedge: `maybe perhaps probably possibly might may sometimes almost nearly hopefully ideally potentially presumably apparently supposedly
      likely roughly approximately tentatively hypothetically theoretically in_theory i_guess i_suppose someday some_day or_so
      conceivably arguably allegedly seemingly i_hope seems considering`,
    doubt: `doubt doubts doubted doubtful unlikely impossible unable unsure refuse refused refuses deny denied denies avoid avoiding against
      instead_of rather_than stop stopped forget prevent mistake wrong false nonsense pointless silly stupid crazy bad_idea hate
      suppose imagine pretend wonder wondering used_to rarely seldom fail failed fails reject rejected ruled_out
      last_thing far_from i_wish too_risky too_early too_late too_expensive`,
    correction: `sorry no_wait wait_no no_actually actually_no actually_not scratch_that strike_that make_that forget_that forget_it
      ignore_that cancel_that never_mind nevermind or_rather or_not correction i_meant take_that_back take_it_back on_second_thought
      on_second_thoughts just_kidding only_joking just_joking am_kidding am_joking not_really maybe_not
      oops whoops excuse_me disregard my_mistake my_bad`,
    conjunction: `but because cause although though however whereas`,
  },
  german: {
    common: `der die das den dem ein eine einen und oder aber ich wir sie es ist sind war haben hat wird werden soll sollen kann konnen
      muss mussen mit von zu auf fur im auch noch dass wie was bitte ja nein das an in uns wollen mochte alle`,
    filler: `ah ahm ohm hm hmm mhm`,
    negation: `nicht nichts nie niemals kein keine keinen keinem keiner keines keins keinerlei keinesfalls keineswegs niemand niemanden
      niemandem nirgends nirgendwo ohne weder kaum`,
    answer: `nein`,
    condition: `wenn falls sofern ausser solange sobald ob vorausgesetzt es_sei_denn`,
    hedge: `vielleicht wahrscheinlich eventuell moglicherweise vermutlich wohl hoffentlich ungefahr manchmal fast`,
    doubt: `bezweifle statt anstatt`,
    correction: `entschuldigung sorry quatsch ich_meine doch_nicht besser_gesagt`,
    conjunction: `aber sondern weil denn`,
  },
  french: {
    common: `le la les l un une des du de d et ou mais je j nous vous il elle on est sont avons allons va faut pour avec dans sur que qu
      qui ce c cette ca au aux en oui a veux voulons`,
    filler: `euh heu bah ben hum`,
    negation: `ne pas jamais rien aucun aucune sans ni guere nullement non`,
    condition: `si s_il s_ils sauf a_condition a_moins pourvu tant_que des_que au_cas`,
    timing: `quand lorsque`,
    hedge: `peut_etre probablement eventuellement sans_doute environ parfois presque`,
    // Speech drops the "ne" that would show "plus" and "personne" to be negations.
    doubt: `doute au_lieu plutot_que plus_de plus_d personne`,
    correction: `pardon desole desolee plutot enfin je_veux_dire`,
    conjunction: `mais parce car donc`,
    plain: `s_il_vous_plait s_il_te_plait`,
  },
  spanish: {
    common: `el la los las un una y o pero yo nosotros es son esta estan hay vamos que de del en con por para se lo le al a muy mas si
      como este esto eso quiero queremos tenemos manana dos da`,
    filler: `eh em ehm mmm`,
    negation: `no nunca jamas nada nadie ningun ninguna ninguno ningunos ningunas ni sin tampoco apenas`,
    condition: `si salvo excepto a_menos siempre_que siempre_y_cuando con_tal en_caso hasta_que`,
    timing: `cuando`,
    hedge: `quiza quizas tal_vez a_lo_mejor probablemente posiblemente casi a_veces`,
    doubt: `dudo en_vez en_lugar`,
    correction: `perdon perdona mejor_dicho digo`,
    conjunction: `pero sino porque aunque sin_embargo`,
  },
  portuguese: {
    common: `o a os as um uma e ou mas eu nos voce sao esta estao vamos que de do da dos das em no na com por para se ao muito mais sim
      isso isto este quero queremos temos amanha`,
    filler: `ah hum ahn`,
    negation: `nao nunca jamais nada ninguem nenhum nenhuma nem sem tampouco`,
    condition: `se caso exceto salvo a_menos desde_que contanto ate_que`,
    timing: `quando`,
    hedge: `talvez provavelmente possivelmente quase as_vezes`,
    doubt: `duvido em_vez ao_inves`,
    correction: `desculpa desculpe perdao alias quer_dizer ou_melhor`,
    conjunction: `mas porque porem embora`,
  },
  italian: {
    common: `il lo la i gli le l un una e o ma io noi sono siamo abbiamo ha che di del della dal dalla in nel con per si al alla a da
      molto piu questo questa voglio vogliamo dobbiamo domani`,
    filler: `eh ehm mmm`,
    negation: `non no mai niente nulla nessun nessuno nessuna senza neanche nemmeno neppure mica`,
    condition: `se tranne salvo purche qualora finche a_meno a_patto`,
    timing: `quando`,
    hedge: `forse probabilmente magari possibilmente quasi circa a_volte`,
    doubt: `dubito invece_di anziche`,
    correction: `scusa scusate scusi anzi volevo_dire`,
    conjunction: `ma pero perche bensi`,
  },
  dutch: {
    common: `de het een en of maar ik we wij jij je ze is zijn was hebben heeft wordt gaan moet moeten kan kunnen willen wil met van naar
      op voor in ook nog dat dit die er te ja`,
    filler: `eh ehm uh uhm hm hmm`,
    negation: `niet geen nooit niets niks niemand nergens zonder noch nauwelijks`,
    answer: `nee`,
    condition: `als indien tenzij mits behalve zolang zodra`,
    timing: `wanneer`,
    hedge: `misschien waarschijnlijk mogelijk eventueel wellicht hopelijk ongeveer soms bijna`,
    doubt: `betwijfel in_plaats`,
    correction: `sorry ik_bedoel toch_niet`,
    conjunction: `maar omdat want`,
  },
  polish: {
    common: `i w z na do to ze sie jest sa byc bedzie bedziemy my ja ten ta te tego tej tym dla od po jak co czy ale tak juz tylko
      trzeba chce chcemy musimy mozemy prosze jutro`,
    filler: `yyy eee hmm`,
    negation: `nie nigdy nic niczego nikt nikogo nikomu nigdzie zaden zadna zadne zadnego zadnej zadnych bez ani`,
    condition: `jesli jezeli gdyby chyba_ze o_ile pod_warunkiem dopoki oprocz`,
    timing: `gdy kiedy`,
    hedge: `moze chyba prawdopodobnie pewnie ewentualnie raczej prawie czasem`,
    doubt: `watpie zamiast`,
    correction: `przepraszam to_znaczy`,
    conjunction: `ale lecz bo poniewaz`,
  },
  russian: {
    common: `и в на с к по за из у о что это этот эту как мы я вы он она они будем будет был было нужно надо можно хочу хотим но а да
      для все уже только его нам завтра давайте`,
    filler: `э ээ эм мм ну`,
    negation: `не нет ни никогда ничего ничто никто никого никому нигде никуда никак никакой никакие никаких нельзя без`,
    condition: `если кроме пока при_условии в_случае разве_что`,
    timing: `когда`,
    hedge: `может возможно наверное вероятно пожалуй почти примерно иногда`,
    doubt: `сомневаюсь вряд вместо`,
    correction: `извините простите вернее точнее то_есть`,
    conjunction: `но потому однако`,
  },
  chinese: {
    common: ``,
    filler: `嗯 呃`,
    negation: `不 没 沒 别 別 无 無 未 非 勿 莫 否 甭 禁止`,
    condition: `如果 要是 假如 除非 只要 只有 的话 的話 若 否则 否則 前提 除了`,
    hedge: `可能 也许 也許 或许 或許 大概 恐怕 差不多 说不定`,
    doubt: `怀疑 懷疑 避免 拒绝 拒絕`,
    correction: `不对 不對 抱歉 对不起 對不起 我是说 我是說 算了`,
    conjunction: `但是 可是 不过 不過 因为 因為 所以`,
    plain: `非常 特别 特別 别人 別人 别的 区别 區別 分别 级别 类别 识别 未来 未來 不错 不錯 无论 無論 无线 是否`,
  },
  japanese: {
    common: ``,
    filler: `えーと えっと えー あのー`,
    negation: `ない なかっ なく なけれ ません ず るな 無い 無し なし 不 未 非 だめ ダメ 禁止`,
    answer: `いいえ いや`,
    condition: `もし なら るなら たら れば 場合 限り 以外`,
    hedge: `たぶん 多分 おそらく 恐らく かも でしょう だろう`,
    doubt: `やめ 中止`,
    correction: `すみません ごめん 訂正 間違え やっぱり`,
    conjunction: `しかし けど けれど`,
    plain: `非常 未来 少ない 危ない まず 必ず はず ずっと ずつ ずれ わずか るなど るなん`,
  },
  /** Frequent words of the languages most easily taken for one above. They vote for "none of these". */
  other: {
    common: `inte ikke ikkje och og att jag jeg vi ska skal det pa ar til till som ej aldrig ei ole etta nem hogy egy az nu sa este pentru
      degil bir bu ve tidak yang dan ini neni jsme jsem budeme nebude nije nece sme amb els aquest aixo volem dema ons sal vir ek
      nechci nechcem nechceme ang mga ng huwag hindi nahi hai mujhe nil agus
      що це ми і та цю цей треба немає будемо ще се това няма ние трябва је није`,
  },
} satisfies Record<string, WordLists>;
