package agent

import "onscope/internal/text/locale"

// The texts of launching.go.
var (
	dropsHooks = locale.T("%s switches hooks off, so the session would not be guarded; leave it out",
		"%s 會關閉 hook，工作階段將不受防護，請拿掉它", "%s 会关闭 hook，会话将不受防护，请去掉它")
	runsUnguarded = locale.T(
		"%s switches hooks off: only the change can be judged, and the run gets no clean verdict",
		"%s 會關閉 hook，因此只能檢查變更，這次執行不會被判定為通過",
		"%s 会关闭 hook，因此只能检查更改，这次运行不会被判定为通过")
	leavesProject = locale.T(
		"%s moves the work to where onscope cannot see it; leave it out, or start onscope there",
		"%s 會把工作移到 onscope 看不到的地方，請拿掉它，或改在那裡啟動 onscope",
		"%s 会把工作移到 onscope 看不到的地方，请去掉它，或改在那里启动 onscope")
	loosens = locale.T("%s would loosen the read-only session; leave it out",
		"%s 會放寬唯讀工作階段的限制，請拿掉它", "%s 会放宽只读会话的限制，请去掉它")
	notHookTable = locale.T(
		`"hooks" must map each event to a list`,
		`"hooks" 必須把每個事件對應到一份清單`,
		`"hooks" 必须把每个事件映射到一个列表`)
)

// The texts of payload.go.
var (
	notAnObject = locale.T(
		"the hook's input is not a JSON object", "hook 收到的內容不是 JSON 物件", "hook 收到的内容不是 JSON 对象")
	missingField = locale.T(
		"the hook's input has no usable %s", "hook 收到的內容缺少可用的 %s", "hook 收到的内容缺少可用的 %s")
)

// The texts of wiring.go.
var (
	reviewingTurn = locale.T("onscope is reviewing this turn", "onscope 正在審查這個回合", "onscope 正在审查这个回合")
)

// These are part of the installed lines. A change makes every installation stale, and some clients ask for trust again.
var (
	// ProgramMissing is what the user is told at the start of a session, if the binary is not there.
	ProgramMissing = locale.T(
		"onscope was not found, so this session is not guarded. Install it and run: onscope doctor",
		"找不到 onscope，這個工作階段沒有受到把關。請安裝後執行：onscope doctor",
		"找不到 onscope，这个会话没有受到把关。请安装后运行：onscope doctor")
	// FailedClosed is the reason for refusing what the hook could not decide in a read-only session.
	FailedClosed = locale.T(
		"onscope did not allow this in a read-only session",
		"onscope 未允許在唯讀工作階段中進行這個動作", "onscope 未允许在只读会话中进行这个操作")
)
