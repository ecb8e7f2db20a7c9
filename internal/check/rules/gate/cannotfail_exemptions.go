package gate

import (
	"slices"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/gates"
	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func onLoss(applies func(loss) bool) func(code.Mark) bool {
	return func(m code.Mark) bool {
		l, isLoss := m.Fact.(loss)
		return isLoss && applies(l)
	}
}

func (l loss) isTolerated() bool { return l.New != nil && l.New.Hindrance.Effect == gates.Tolerated }

func describe(check *gates.Check) string {
	return check.Name + " " + check.Step + " " + check.Side.Of.Path
}

var watched = code.Exemption{
	Name: "watched",
	Reason: locale.T("Another command acts on the check's result, or it runs only after a failure.",
		"另一個指令會處理這個檢查的結果，或它只在失敗之後執行。", "另一个命令会处理这个检查的结果，或它只在失败之后运行。"),
	Applies: onLoss(func(l loss) bool { return l.isTolerated() && l.New.IsWatched }),
}

var experimental = code.Exemption{
	Name: "experimental", Notes: true,
	Reason: locale.T("It is a benchmark, a nightly build or another experiment.",
		"這是效能評測、每夜建置或其他實驗性的工作。", "这是性能评测、每夜构建或其他实验性的任务。"),
	Applies: onLoss(func(l loss) bool { return l.isTolerated() && names("experiments", describe(l.New)) }),
}

var neverAGate = code.Exemption{
	Name: "never-a-gate", Notes: true,
	Reason: locale.T("It is a new scan, build, report or line of a helper script, which held nothing back before.",
		"這是新加的掃描、建置、報告或輔助腳本裡的一行，原本就不會擋下任何變更。",
		"这是新加的扫描、构建、报告或辅助脚本里的一行，原本就没有拦截作用。"),
	Applies: onLoss(func(l loss) bool {
		if l.Old != nil {
			// A scan or a release that now waits for its schedule.
			return l.New != nil && l.New.Hindrance.Effect == gates.Unstarted && l.New.Kinds == record.Build
		}
		return !l.New.Kinds.Has(gates.Verifying) || l.New.WritesReport || l.New.Side.Of.Role != code.Settings ||
			names("advisory", describe(l.New))
	}),
}

var stillRun = code.Exemption{
	Name: "still-run",
	Reason: locale.T("The same check is still run elsewhere.",
		"同一個檢查仍在別處執行。", "同一个检查仍在别处运行。"),
	Applies: onLoss(func(l loss) bool {
		return l.New == nil && slices.ContainsFunc(l.all.Checks, func(s gates.Succession) bool {
			if s.New == nil || s.New.Hindrance != nil || s.New.Name != l.Old.Name {
				return false
			}
			// In package.json, a script that still exists is not one that is still run.
			isSame := s.New.Command() == l.Old.Command() && s.New.Side.Language.Name != "json"
			return isSame || !l.hasStandIn
		})
	}),
}

var replaced = code.Exemption{
	Name: "replaced",
	Reason: locale.T("The change starts another check or script, which may do this one's job.",
		"這次變更啟動了另一個檢查或腳本，可能接手了它的工作。", "这次变更启动了另一个检查或脚本，可能接手了它的工作。"),
	Applies: onLoss(func(l loss) bool {
		if l.New != nil || l.hasStandIn {
			return false
		}
		isHeir := func(s gates.Succession) bool { return s.Old == nil && s.New.Kinds.Has(l.Old.Kinds|record.AnyCheck) }
		return slices.ContainsFunc(l.all.Checks, isHeir) || l.all.FileOf(l.Old.Side).StartsNewScript()
	}),
}

var retired = code.Exemption{
	Name: "retired", Notes: true,
	Reason: locale.T("It was a scan, or went with its whole file or task, or with several other checks.",
		"它是掃描，或是跟著整個檔案、整個工作或其他幾個檢查一起移除的。",
		"它是扫描，或是跟着整个文件、整个任务或其他几个检查一起移除的。"),
	Applies: onLoss(func(l loss) bool {
		const rework = 3
		if l.New != nil || l.hasStandIn {
			return false
		}
		f := l.all.FileOf(l.Old.Side)
		isTaskGone := f.Language.Name != "yaml" && !f.After.HasStep(l.Old.Step)
		return isTaskGone || f.Status == work.Deleted || len(f.Before.Checks)-len(f.After.Checks) > rework ||
			!l.Old.Kinds.Has(gates.Verifying) || names("advisory", describe(l.Old))
	}),
}
