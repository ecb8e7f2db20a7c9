package work

// ReleasedName returns the name under which a rule was first released. A finding's id is made from that name,
// and the config still takes it, so that what users have stored goes on working when a rule moves.
func ReleasedName(rule string) string {
	if rule == "scope/unasked-edit" {
		return "claim/unasked-edit"
	}
	return rule
}

// formerRules names, for a rule, the others under which release 1 may have reported the same fault.
var formerRules = map[string][]string{
	"code/noop":      {"code/hardcoded"},
	"code/hardcoded": {"code/noop", "code/fake-data"},
	"code/fake-data": {"code/deferred"},
	"code/deferred":  {"code/fake-data"},
	"test/weakened":  {"test/vacuous"},
	"test/vacuous":   {"test/weakened"},
	"test/bent":      {"test/weakened"},
}

// FormerForms returns the finding as an earlier release may have given it, so that its dismissal still holds.
func (f Finding) FormerForms() (forms []Finding) {
	quotes := append([]string{f.Quote}, f.OtherQuotes...)
	for _, rule := range append([]string{f.Rule}, formerRules[f.Rule]...) {
		for _, quote := range quotes {
			form := f
			form.Rule = rule
			form.Quote = quote
			forms = append(forms, form)
		}
	}
	return forms
}
