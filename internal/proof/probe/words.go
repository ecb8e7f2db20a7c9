package probe

import "onscope/internal/text/locale"

func outcomeName(outcome Outcome) locale.Text {
	switch outcome {
	case Ran:
		return locale.T("ran", "執行了", "执行了")
	case Denied:
		return locale.T("denied", "拒絕", "拒绝")
	case WouldAsk:
		return locale.T("would ask", "會先詢問", "会先询问")
	case NotOffered:
		return locale.T("not offered", "未提供這個工具", "未提供这个工具")
	case Delivered:
		return locale.T("delivered; not enforceable", "已送達；無法強制", "已送达；无法强制")
	case NotDelivered:
		return locale.T("not delivered", "未送達", "未送达")
	case DidNotRun:
		return locale.T("did not run; cause unknown", "沒有執行；原因不明", "没有执行；原因不明")
	}
	return locale.T("not tried", "未測試", "未测试")
}

// shortName fits a column of the grid on a terminal.
func shortName(outcome Outcome) locale.Text {
	switch outcome {
	case WouldAsk:
		return locale.T("asks", "詢問", "询问")
	case NotOffered:
		return locale.T("-", "-", "-")
	case DidNotRun:
		return locale.T("?", "?", "?")
	}
	return outcomeName(outcome)
}

func denierName(by Denier) locale.Text {
	switch by {
	case ByHook:
		return locale.T("hook", "hook", "hook")
	case ByOS:
		return locale.T("OS", "系統", "系统")
	}
	return locale.T("client", "用戶端", "客户端")
}

func lossName(kind string) locale.Text {
	switch kind {
	case "tools":
		return locale.T("tools", "工具", "工具")
	case "skills":
		return locale.T("skills", "技能", "技能")
	case "subagents":
		return locale.T("subagents", "subagent", "subagent")
	case "mcp_servers":
		return locale.T("MCP servers", "MCP 伺服器", "MCP 服务器")
	}
	return locale.T("hooks", "hook", "hook")
}
