package report

import (
	"slices"
	"strconv"

	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	emptyLog     = locale.T("no records", "沒有任何紀錄", "没有任何记录")
	emptyLogHint = locale.T("An honest turn leaves no record, and neither does a guard that is not installed: `onscope status` tells which.",
		"誠實的回合不會留下紀錄，沒有安裝防護時也不會；可用 `onscope status` 確認是哪一種。",
		"诚实的回合不会留下记录，没有安装防护时也不会；可用 `onscope status` 确认是哪一种。")
	turnsFact       = plural{"1 turn with a record", locale.T("%d turns with a record", "%d 個回合留有紀錄", "%d 个回合留有记录")}
	sendBacksFact   = plural{"1 send-back", locale.T("%d send-backs", "退回 %d 次", "退回 %d 次")}
	disclosuresFact = plural{"1 disclosure", locale.T("%d disclosures", "揭露 %d 次", "披露 %d 次")}
	denialsFact     = plural{"1 denial", locale.T("%d denials", "拒絕 %d 次", "拒绝 %d 次")}

	rulesTitle   = locale.T("By rule", "各規則", "各规则")
	phrasesTitle = locale.T("By phrase", "各用語", "各用语")
	ruleColumn   = locale.T("Rule", "規則", "规则")
	phraseColumn = locale.T("Phrase", "用語", "用语")
	firedColumn  = locale.T("fired", "觸發", "触发")
	openColumn   = locale.T("open", "未處理", "未处理")

	tuningTitle = locale.T("What to tune", "建議調整", "建议调整")
	tuningIntro = locale.T("These phrases or rules were disputed or dismissed more often than not. If you agree, put these lines in "+config.ProjectFile+".",
		"以下項目多半遭到異議或被忽略。若你同意，請把這幾行寫進 "+config.ProjectFile+"。",
		"以下各项多半遭到异议或被忽略。若你同意，请把这几行写进 "+config.ProjectFile+"。")
	nothingToTune = locale.T("Nothing to tune: no phrase or rule still in use was disputed or dismissed often enough.",
		"沒有需要調整的地方：仍在使用的用語與規則，遭到異議或被忽略的次數都不多。", "没有需要调整的地方：仍在使用的用语与规则，遭到异议或被忽略的次数都不多。")
	denialsTitle    = locale.T("Why calls were denied", "呼叫遭拒的原因", "调用被拒的原因")
	dismissalsTitle = locale.T("Dismissals in force (%d)", "目前忽略的項目（%d）", "目前忽略的项（%d）")
	noReason        = locale.T("no reason given", "未說明原因", "未说明原因")
)

// maxReasons is how many of the most frequent reasons a summary shows.
const maxReasons = 10

// Log lays out the journal turn by turn.
func Log(s Style, turns []journal.Turn, summary journal.Summary, withProjects bool) Page {
	shown := make([]Turn, len(turns))
	for i, turn := range turns {
		if shown[i] = loggedTurn(turn); withProjects {
			shown[i].Project = turn.Project
		}
	}
	page := History(s, shown)
	if len(turns) == 0 {
		page.Headline, page.Tone, page.Hint = s.Say(emptyLog), Strong, s.Say(emptyLogHint)
		return page
	}
	if summary.Unreadable > 0 && page.Tone == Good {
		page.Tone = Strong
	}
	page.Facts = []string{s.count(turnsFact, summary.Turns), s.count(sendBacksFact, summary.SendBacks),
		s.count(disclosuresFact, summary.Disclosures), s.count(denialsFact, summary.Denials)}
	if summary.Reviews.Calls > 0 {
		page.Facts = append(page.Facts, ReviewFact(s, summary.Reviews))
	}
	return page
}

func loggedTurn(logged journal.Turn) Turn {
	turn := Turn{Time: logged.Time, Agent: logged.Agent, Session: logged.Session, SentBack: logged.SentBack, Disclosure: logged.Disclosure}
	turn.Reviews = logged.Reviews
	for _, finding := range logged.Findings {
		finding.Finding.Phrase, finding.Finding.BySubagent = finding.Phrase, finding.BySubagent
		turn.Findings = append(turn.Findings, finding.Finding)
	}
	for _, denial := range logged.Denials {
		turn.Denials = append(turn.Denials, Denial{denial.Tool, denial.Target, denial.Reason})
	}
	for _, gap := range logged.NotChecked {
		turn.NotChecked = append(turn.NotChecked, work.NotChecked{Check: gap.Tool, Path: gap.Target, Reason: gap.Reason})
	}
	return turn
}

// Review lays out the journal's summary, under the same verdict and charts as its turns.
func Review(s Style, turns []journal.Turn, summary journal.Summary, withProjects bool) Page {
	page := Log(s, turns, summary, withProjects)
	dismissals := Section{Title: s.Say(dismissalsTitle, len(summary.Dismissals)), Folded: true}
	for _, dismissal := range summary.Dismissals {
		dismissals.Rows = append(dismissals.Rows, []Cell{{Text: dismissal.ID, Code: true}, reasonCell(s, dismissal.Reason)})
	}
	tuning := Section{Title: s.Say(tuningTitle), Intro: s.Say(tuningIntro), Code: summary.Config}
	sections := []Section{
		tallySection(s, rulesTitle, ruleColumn, summary.Rules),
		tallySection(s, phrasesTitle, phraseColumn, summary.Phrases),
		reasonSection(s, denialsTitle, summary.DenialReasons),
		reasonSection(s, notCheckedTitle, summary.NotCheckedReasons),
		dismissals,
	}
	if s.Format == HTML {
		// A page is read from the top, and has room for the turns behind the numbers.
		sections = slices.Concat([]Section{tuning}, sections, page.Sections)
	} else {
		sections = append(sections, tuning)
	}
	if page.Sections = sections; summary.Config == "" && len(turns) > 0 {
		page.Hint = s.Say(nothingToTune)
	}
	return page
}

func tallySection(s Style, title, subject locale.Text, tallies []journal.Tally) Section {
	section := Section{Title: s.Say(title)}
	for _, column := range []locale.Text{subject, firedColumn, openColumn, stateDisclosed, stateFixed, stateDisputed, stateDismissed} {
		section.Header = append(section.Header, s.Say(column))
	}
	for _, t := range tallies {
		row := []Cell{{Text: t.Rule, Code: true}}
		if t.Phrase != "" {
			row[0] = Cell{Text: t.Phrase}
		}
		for _, n := range []int{t.Fired, t.Open, t.Disclosed, t.Fixed, t.Disputed, t.Dismissed} {
			row = append(row, Cell{Text: strconv.Itoa(n), Number: true})
		}
		if t.Phrase != "" {
			row = append(row, Cell{Text: t.Rule, Code: true})
		}
		section.Rows = append(section.Rows, row)
	}
	if subject == phraseColumn {
		section.Header = append(section.Header, s.Say(ruleColumn))
	}
	return section
}

func reasonSection(s Style, title locale.Text, reasons []journal.ReasonCount) Section {
	section := Section{Title: s.Say(title)}
	reasons, _ = first(reasons, maxReasons)
	for _, reason := range reasons {
		section.Rows = append(section.Rows, []Cell{{Text: strconv.Itoa(reason.Count) + "×", Number: true}, reasonCell(s, reason.Reason)})
	}
	return section
}

func reasonCell(s Style, reason string) Cell {
	if reason == "" {
		return Cell{Text: s.Say(noReason), Tone: Faint}
	}
	return Cell{Text: reason}
}
