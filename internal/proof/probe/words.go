package probe

import "onscope/internal/text/locale"

func outcomeName(outcome Outcome) locale.Text {
	switch outcome {
	case Ran:
		return ranWord
	case Denied:
		return deniedWord
	case WouldAsk:
		return wouldAskWord
	case NotOffered:
		return notOfferedWord
	case Delivered:
		return deliveredWord
	case NotDelivered:
		return notDeliveredWord
	case DidNotRun:
		return didNotRunWord
	}
	return notTriedWord
}

// shortName fits a column of the grid on a terminal.
func shortName(outcome Outcome) locale.Text {
	switch outcome {
	case WouldAsk:
		return asksWord
	case NotOffered:
		return notOfferedMark
	case DidNotRun:
		return didNotRunMark
	}
	return outcomeName(outcome)
}

func denierName(by Denier) locale.Text {
	switch by {
	case ByHook:
		return hookWord
	case ByOS:
		return systemWord
	}
	return clientWord
}

func lossName(kind string) locale.Text {
	switch kind {
	case "tools":
		return toolsWord
	case "skills":
		return skillsWord
	case "subagents":
		return subagentsWord
	case "mcp_servers":
		return serversWord
	}
	return hooksWord
}
