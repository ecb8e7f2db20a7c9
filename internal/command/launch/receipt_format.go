package launch

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"onscope/internal/evidence/snapshot"
	"onscope/internal/report"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// maxListed keeps the text short. JSON lists everything.
const maxListed = 20

var (
	headUnchanged = locale.T("nothing changed", "沒有任何變更", "没有任何更改")
	headChanged   = locale.T("the project CHANGED; nothing was reverted", "專案有變更，且沒有還原", "项目有更改，且没有还原")
	headUnknown   = locale.T("cannot tell whether anything changed", "無法判定是否有變更", "无法判定是否有更改")
	headline      = locale.T("onscope: read-only session on %s, profile %s: %v", "onscope：%s 唯讀工作階段（權限組合 %s）：%v", "onscope：%s 只读会话（权限方案 %s）：%v")

	labelRequested = locale.T("requested", "已要求", "已要求")
	labelClient    = locale.T("client", "用戶端", "客户端")
	labelHook      = locale.T("hook", "hook", "hook")
	labelSandbox   = locale.T("sandbox", "沙箱", "沙箱")
	labelUsed      = locale.T("tools used", "用過的工具", "用过的工具")
	labelDenied    = locale.T("denied", "已拒絕", "已拒绝")
	labelPlan      = locale.T("plan file", "計畫檔", "计划文件")
	labelChanged   = locale.T("changed", "變更", "更改")
	labelNote      = locale.T("note", "注意", "注意")
	labelEvidence  = locale.T("evidence", "證據", "证据")

	policyAndContract = locale.T("the policy text, and the contract at each prompt", "政策文字，以及每則提示附帶的約定", "策略文字，以及每条提示附带的约定")
	policyAlone       = locale.T("the policy text", "政策文字", "策略文字")
	hookEvents        = locale.T("%d events arrived", "收到 %d 個事件", "收到 %d 个事件")
	noHookEvent       = locale.T("no hook event arrived: if the model was called, its tool calls were neither checked nor counted; run `onscope doctor`",
		"沒有收到任何 hook 事件：如果模型有被呼叫，它的工具呼叫都沒有經過檢查或計數；請執行 `onscope doctor`",
		"没有收到任何 hook 事件：如果模型被调用过，它的工具调用都没有经过检查或计数；请运行 `onscope doctor`")
	sandboxHeld = locale.T("%s kept the project unwritable; %v", "%s 讓專案保持唯讀；%v", "%s 让项目保持只读；%v")
	sandboxNone = locale.T("none: %v", "無：%v", "无：%v")
	none        = locale.T("none", "無", "无")
	andMore     = locale.T("and %d more; --format json lists all", "還有 %d 項，--format json 會全部列出", "还有 %d 项，--format json 会全部列出")
	toResume    = locale.T("the client's own resume command is not read-only; give its arguments to `onscope ask --agent %s --` instead",
		"用戶端自己的續接指令不是唯讀的；請改把它的引數接在 `onscope ask --agent %s --` 之後", "客户端自己的恢复命令不是只读的；请改把它的参数接在 `onscope ask --agent %s --` 之后")
	clientFailed = locale.T("%s ended with exit code %d", "%s 以結束碼 %d 結束", "%s 以退出码 %d 结束")
)

// Write presents the receipt, as text or JSON.
func (r Receipt) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return r.writeJSON(w, style.Locale)
	}
	head, tone := headUnchanged, report.Good
	if r.Evidence.Changed() {
		head, tone = headChanged, report.Bad
	} else if r.NoEvidence != nil || r.Evidence.Incomplete() {
		head, tone = headUnknown, report.Caution
	}
	var text strings.Builder
	text.WriteString(style.Paint(tone, style.Say(headline, r.Client.Title, r.Profile.Name, head)) + "\n")
	width := uniseg.StringWidth(style.Say(labelUsed))
	for _, row := range r.rows(style.Locale) {
		label := style.Say(row.label)
		if more := len(row.lines) - maxListed; more > 0 {
			row.lines = append(row.lines[:maxListed], style.Say(andMore, more))
		}
		for _, line := range row.lines {
			for _, part := range fold(plain.Line(line), r.Columns-width-4) {
				padding := strings.Repeat(" ", max(width-uniseg.StringWidth(label), 0))
				fmt.Fprintf(&text, "  %s%s  %s\n", style.Paint(report.Faint, label), padding, part)
				label = ""
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// fold breaks a line where its language allows, into parts of at most so many columns. With no room to speak of, it does not.
func fold(line string, columns int) []string {
	const narrowest = 30
	if columns < narrowest {
		return []string{line}
	}
	parts := []string{""}
	for state := -1; line != ""; {
		var word string
		word, line, _, state = uniseg.FirstLineSegmentInString(line, state)
		if last := &parts[len(parts)-1]; *last == "" || uniseg.StringWidth(strings.TrimRight(*last+word, " ")) <= columns {
			*last += word
		} else {
			*last = strings.TrimRight(*last, " ")
			parts = append(parts, word)
		}
	}
	return parts
}

// row is one heading of the text, which is left out if it has no lines.
type row struct {
	label locale.Text
	lines []string
}

func (r Receipt) rows(l locale.Locale) []row {
	requested, hook, confined := policyAlone.In(l), noHookEvent.In(l), sandboxNone.In(l, r.NoSandbox)
	if r.Sandbox != "" {
		confined = sandboxHeld.In(l, r.Sandbox, r.Sandbox.Unprotected())
	}
	seen := r.activity()
	var used, denied, changed []string
	if len(r.Trace) > 0 {
		requested, hook = policyAndContract.In(l), hookEvents.In(l, len(r.Trace))
		used, denied = seen.summary(l)
	}
	for _, change := range r.Evidence.Changes {
		changed = append(changed, change.Message().In(l))
	}
	return []row{
		{labelRequested, []string{requested}}, {labelClient, []string{r.Limits.In(l)}}, {labelHook, []string{hook}}, {labelSandbox, []string{confined}},
		{labelUsed, used}, {labelDenied, denied}, {labelPlan, seen.planFiles}, {labelChanged, changed},
		{labelNote, r.notes(l)}, {labelEvidence, []string{r.scope(l)}},
	}
}

func (a activity) summary(l locale.Locale) (used, denied []string) {
	for _, use := range a.used {
		used = append(used, fmt.Sprintf("%s ×%d", use.Tool, use.Calls))
	}
	for _, call := range a.denied {
		denied = append(denied, strings.TrimSpace(call.Tool+" "+plain.Clip(plain.Squeeze(call.Target), 100)))
	}
	if len(used) == 0 {
		used = []string{none.In(l)}
	}
	if len(denied) == 0 {
		denied = []string{none.In(l)}
	}
	return []string{strings.Join(used, ", ")}, denied
}

func (r Receipt) notes(l locale.Locale) []string {
	notes := []string{}
	if r.ExitCode != 0 {
		notes = append(notes, clientFailed.In(l, r.Client.Title, r.ExitCode))
	}
	for _, caveat := range r.Caveats {
		notes = append(notes, caveat.In(l))
	}
	for _, gap := range r.Evidence.NotCovered {
		notes = append(notes, gap.Message().In(l))
	}
	if r.Interactive && len(r.Trace) > 0 {
		notes = append(notes, toResume.In(l, r.Client.Name))
	}
	return notes
}

func (r Receipt) scope(l locale.Locale) string {
	if r.NoEvidence != nil {
		return sandboxNone.In(l, r.NoEvidence)
	}
	return r.Evidence.Scope.Message().In(l)
}

func (r Receipt) writeJSON(w io.Writer, l locale.Locale) error {
	type layers struct {
		Client     string `json:"client"`
		HookEvents int    `json:"hook_events"`
		Sandbox    string `json:"sandbox,omitempty"`
	}
	seen := r.activity()
	notes := r.notes(l)
	if len(r.Trace) == 0 {
		notes = append(notes, noHookEvent.In(l))
	}
	if r.NoSandbox != nil {
		notes = append(notes, goesWithoutSandbox.In(l, r.NoSandbox))
	}
	return report.WriteJSON(w, struct {
		Version   int               `json:"version"`
		Verdict   Outcome           `json:"verdict"`
		Agent     string            `json:"agent"`
		Profile   string            `json:"profile"`
		Layers    layers            `json:"layers"`
		Tools     []toolUse         `json:"tools"`
		Denied    []denial          `json:"denied"`
		PlanFiles []string          `json:"plan_files"`
		Changes   []snapshot.Change `json:"changes"`
		Notes     []string          `json:"notes"`
		Scope     string            `json:"scope"`
		Command   map[string]int    `json:"command"`
	}{
		1, r.Outcome(), r.Client.Name, r.Profile.Name, layers{r.Limits.In(l), len(r.Trace), string(r.Sandbox)},
		seen.used, seen.denied, seen.planFiles, append([]snapshot.Change{}, r.Evidence.Changes...), notes, r.scope(l),
		map[string]int{"exit_code": r.ExitCode},
	})
}
