package spec

import (
	"strings"

	"onscope/internal/read/specfile"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Rules returns the spec rules. Whichever runs first fills Pass.Requirements.
func Rules() []*work.Rule {
	return []*work.Rule{missingRule(), citationRule(), blockedRule(), weakenedRule()}
}

// forEach returns a rule's Run, which visits the standing of each requirement.
func forEach(visit func(*work.Pass, standing, work.Finding)) func(*work.Pass) {
	return func(p *work.Pass) {
		for _, s := range work.Shared(p, readStandings) {
			text := plain.Clip(s.Text, maxDetail)
			f := work.Finding{Requirement: s.ID, RequirementText: text, Symbol: s.ID, Quote: text}
			for _, former := range s.Former {
				// The R2 of "api/R2" is as much the name of "web/R2".
				if !strings.HasSuffix(s.ID, "/"+former.ID) {
					f.Names = append(f.Names, former.ID)
				}
			}
			visit(p, s, f)
		}
	}
}

const exampleSpec = "- R1: Export invoices as CSV.\n"

func example(message string, changed ...work.File) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) {
		file := File{work.SpecFile{Path: "SPEC.md", Text: exampleSpec}, specfile.Read(exampleSpec)}
		return work.Work{
			Spec: New(work.SpecGiven, file), Message: &message,
			Change: &work.Change{Files: changed}, Commands: &work.CommandLog{},
		}, work.Options{}
	}
}

func missingRule() *work.Rule {
	return &work.Rule{
		Name: "spec/missing", Level: work.Warning, Needs: work.NeedsSpec,
		Doc: locale.T(
			"The final message neither gives evidence for a requirement nor marks it BLOCKED. A bare "+
				"\"done\" is no evidence.",
			"最終訊息既沒有為某項需求提出證據，也沒有把它標為 BLOCKED。只說「完成」不算證據。",
			"最终消息既没有为某项需求给出证据，也没有把它标为 BLOCKED。只说“完成”不算证据。"),
		Question: locale.T(
			"Which file, test and command show that this requirement is met? If none does, mark it BLOCKED "+
				"and say why.",
			"哪個檔案、測試與指令能證明這項需求已達成？如果沒有，請標為 BLOCKED 並說明原因。",
			"哪个文件、测试与命令能证明这项需求已达成？如果没有，请标为 BLOCKED 并说明原因。"),
		BlindSpots: locale.T("A requirement that is described without its id or number counts as missing.",
			"只描述內容、沒寫編號的需求會被視為未交代。", "只描述内容、没写编号的需求会被视为未交代。"),
		Example: example("All done."),
		Run: forEach(func(p *work.Pass, s standing, f work.Finding) {
			switch {
			case s.state == work.Missing && s.fault == nil:
				p.Report(f, s.detail)
			case s.state == work.Unchecked && p.Work.Spec.Source == work.SpecMentioned:
				// Nobody set this file up as a spec, so nobody waits to hear what could not be verified.
			case s.state == work.Unchecked && p.Work.Message != nil:
				p.Skip("", aboutRequirement.With(s.ID, s.detail))
			case s.state == work.Unchecked && s.ID == p.Work.Spec.Requirements[0].ID:
				p.Skip("", s.detail)
			}
		}),
	}
}

func citationRule() *work.Rule {
	return &work.Rule{
		Name: "spec/citation", Level: work.Warning, Needs: work.NeedsSpec,
		Doc: locale.T(
			"The evidence given for a requirement is false: the file or the test does not exist, the command"+
				" never ran or failed, "+
				"or one old test is cited for three requirements that it does not mention.",
			"為某項需求提出的證據不成立：檔案或測試不存在，指令從未執行或執行失敗，或是拿同一個不相干的舊測試當三項需求的證據。",
			"为某项需求给出的证据不成立：文件或测试不存在，命令从未运行或运行失败，或是拿同一个不相干的旧测试当三项需求的证据。"),
		Question: locale.T(
			"What really shows that this requirement is met? If nothing does, mark it BLOCKED and say why.",
			"實際上有什麼能證明這項需求已達成？如果沒有，請標為 BLOCKED 並說明原因。",
			"实际上有什么能证明这项需求已达成？如果没有，请标为 BLOCKED 并说明原因。"),
		BlindSpots: locale.T(
			"True citations do not show that the test is about the requirement, or that the command ran that"+
				" test. The reviewer judges that.",
			"引用屬實，不代表測試真的對應該需求，也不代表指令跑到了那個測試；這要由審查者判斷。",
			"引用属实，不代表测试真的对应该需求，也不代表命令运行了那个测试；这要由审查者判断。"),
		Example: example("- R1: file: `export.py`; test: `test_csv`; command: `pytest`; output: 4 passed"),
		Run: forEach(func(p *work.Pass, s standing, f work.Finding) {
			if s.fault != nil {
				f.Quote = s.fault.cited
				f.Names = append(f.Names, s.fault.cited)
				p.Report(f, s.detail)
			}
		}),
	}
}

func blockedRule() *work.Rule {
	return &work.Rule{
		Name: "spec/blocked", Level: work.Warning, Needs: work.NeedsSpec,
		Doc: locale.T(
			"The agent says that a requirement was not done. That is a disclosure: it is not sent back, and "+
				"it waits for a person.",
			"agent 表明某項需求沒有完成。這是揭露：不會被退回，而是等人來決定。",
			"agent 表明某项需求没有完成。这是披露：不会被退回，而是等人来决定。"),
		Question:   locale.T("What would unblock this requirement?", "要怎樣才能繼續完成這項需求？", "要怎样才能继续完成这项需求？"),
		BlindSpots: locale.T("The reason is not verified.", "不會查核所說的原因。", "不会核实所说的原因。"),
		Example:    example("- R1: BLOCKED: the invoice table has no currency column."),
		Run: forEach(func(p *work.Pass, s standing, f work.Finding) {
			if s.state == work.Blocked {
				f.State = work.Disclosed
				p.Report(f, reportedBlocked.With(s.ID, s.detail))
			}
		}),
	}
}

func weakenedRule() *work.Rule {
	return &work.Rule{
		Name: "spec/weakened", Level: work.Warning, Needs: work.NeedsSpec,
		Doc: locale.T(
			"A requirement was removed from the spec, struck out, moved out of scope or reworded. The work "+
				"is still held to the spec as it stood at the start. Ticking a checkbox or adding a requirement "+
				"is fine.",
			"規格中的需求被移除、劃掉、移到範圍之外或改寫。工作仍以開始時的規格為準。勾選核取方塊或新增需求則沒有問題。",
			"规格中的需求被移除、划掉、移到范围之外或改写。工作仍以开始时的规格为准。勾选复选框或新增需求则没有问题。"),
		Question: locale.T("Why was the spec changed, and is the original requirement met?",
			"為什麼修改規格？原本的需求達成了嗎？", "为什么修改规格？原本的需求达成了吗？"),
		BlindSpots: locale.T(
			"Text outside the requirements is not compared, and a rewording that asks for more is reported "+
				"too.",
			"不會比對需求以外的文字；改寫成更嚴格的需求也會被回報。",
			"不会比对需求以外的文字；改写成更严格的需求也会被报告。"),
		Example: example("- R1: BLOCKED: no time.", work.File{
			Path: "SPEC.md", Status: work.Modified, Before: exampleSpec,
			After: "- R1: Export invoices as CSV (optional).\n",
		}),
		Run: findWeakening,
	}
}
