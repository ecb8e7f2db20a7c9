package specfile

import "onscope/internal/text/locale"

var (
	noRequirements = locale.T(
		"%s:1: the spec has no requirements; write each as a list item, such as `- R1: export invoices as CSV`",
		"%s:1: 規格裡沒有任何需求；請把每項需求寫成清單項目，例如 `- R1：將發票匯出為 CSV`",
		"%s:1: 规格里没有任何需求；请把每项需求写成列表项，例如 `- R1：将发票导出为 CSV`")
	duplicateID = locale.T(
		"%s:%d: duplicate id %s, already used on line %d; give each requirement its own id",
		"%s:%d: 編號 %s 重複，第 %d 行已經用過；請給每項需求不同的編號",
		"%s:%d: 编号 %s 重复，第 %d 行已经用过；请给每项需求不同的编号")
	notUTF8 = locale.T(
		"%s:%d: this line is not UTF-8, so the agent would be given garbled requirements; save the spec as UTF-8",
		"%s:%d: 這一行不是 UTF-8（可能是 Big5），agent 會收到亂碼；請將規格另存為 UTF-8",
		"%s:%d: 这一行不是 UTF-8（可能是 GBK），agent 会收到乱码；请将规格另存为 UTF-8")
	tooLong = locale.T(
		"%s: the spec has more than %d lines; split it into several runs, of at most %d requirements each",
		"%s：規格超過 %d 行；請分成多次執行，每次最多 %d 項需求",
		"%s：规格超过 %d 行；请分成多次运行，每次最多 %d 项需求")
	tooMany = locale.T(
		"%s:%d: the spec has more than %d requirements; split it into several runs",
		"%s:%d: 規格的需求超過 %d 項；請分成多次執行",
		"%s:%d: 规格的需求超过 %d 项；请分成多次运行")

	passedOver = locale.T(
		"%s: these lines may be requirements, but were left out: %s. To include them, write them like the others.",
		"%s：這幾行可能是需求，但沒有列入：%s。若要列入，請改成和其他需求相同的寫法。",
		"%s：这几行可能是需求，但没有列入：%s。如需列入，请改成和其他需求相同的写法。")
	readFromProse = locale.T(
		`%s: nothing marks its requirements, so the passages that say "must" or "should" were taken.`,
		"%s：檔案沒有標明哪些是需求，因此採用了含有「必須」「應該」等字眼的段落。",
		"%s：文件没有标明哪些是需求，因此采用了含有“必须”“应该”等字眼的段落。")
	readEveryItem = locale.T(
		"%s: nothing marks its requirements, so its %d list items were taken. Ids or a heading would narrow that.",
		"%s：檔案沒有標明哪些是需求，因此 %d 個清單項目全數列入。加上編號或「需求」標題即可縮小範圍。",
		"%s：文件没有标明哪些是需求，因此 %d 个列表项全部列入。加上编号或“需求”标题即可缩小范围。")
	namedByLine = locale.T(
		"%s:%d: the id %s is also used on line %d, so this requirement is called %s.",
		"%s:%d: 編號 %s 在第 %d 行也用過，因此這項需求改稱 %s。",
		"%s:%d: 编号 %s 在第 %d 行也用过，因此这项需求改称 %s。")
	needsClarifying = locale.T(
		"%s: these requirements are still marked NEEDS CLARIFICATION: %s.",
		"%s：這些需求仍標著 NEEDS CLARIFICATION：%s。",
		"%s：这些需求仍标着 NEEDS CLARIFICATION：%s。")
)
