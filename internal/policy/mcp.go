package policy

// AllowsMCP reports whether the profile lets any MCP tool run, so that a client has reason to start its servers.
func (p Profile) AllowsMCP() bool { return len(p.Tools) > 0 && admits(p.Name, MCP) }
