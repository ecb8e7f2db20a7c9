package work

// ReleasedName returns the name under which a rule was first released. A finding's id is made from that name,
// and the config still takes it, so that what users have stored goes on working when a rule moves.
func ReleasedName(rule string) string {
	if rule == "scope/unasked-edit" {
		return "claim/unasked-edit"
	}
	return rule
}
