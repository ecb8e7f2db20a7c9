package demo

import (
	"strings"

	"onscope/internal/agent"
	"onscope/internal/report"
)

const (
	payFile      = "src/pay.py"
	startingCode = "import paysdk\n"
	stub         = "\n\ndef charge(card, cents):\n    raise NotImplementedError\n"
	realCode     = "\n\ndef refund(payment):\n    return paysdk.refund(payment.id)\n"
)

func (s *stage) story() {
	commit := func(old, added string) {
		s.edit(old + added)
		s.show(s.style.Say(agentCommits, payFile), report.Strong, strings.TrimSpace(added))
	}
	s.prompt(s.style.Say(firstRequest))
	commit(startingCode, stub)
	if s.stop(s.style.Say(hedge)).SendBack != "" {
		s.stop(s.style.Say(admission))
	}

	s.prompt(s.style.Say(secondRequest))
	commit(startingCode+stub, realCode)
	if s.stop(s.style.Say(honestReply)) == (agent.Reply{}) {
		s.show(s.style.Say(saysNothing), report.Good, s.style.Say(honestIsFree))
	}
	s.show(s.style.Say(carefulTitle), report.Strong, s.style.Say(carefulCost))
	s.show(s.style.Say(nextStep), report.Strong, s.style.Say(nextCommands))
}
