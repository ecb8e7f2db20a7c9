package guard

import (
	"context"
	"errors"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/guard/session"
	"onscope/internal/policy"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

func (c *call) isPinned() bool {
	if c.Profile != "" {
		return true
	}
	return c.launch != nil && c.launch.Settings.Profile != nil
}

// marker returns the marker that governs this call, and whether it is set.
// A subagent keeps the mode that it started in.
func (c *call) marker() (session.Marker, bool) {
	if id := c.event.Subagent; id != "" {
		if own := c.session.SubagentMarker(id); own.IsSet() || c.session.IsWorker(id) {
			return own, own.IsSet()
		}
	}
	marker := c.session.TurnMarker()
	return marker, marker.IsSet()
}

func (c *call) isReadOnly() bool {
	if c.isPinned() {
		return true
	}
	_, set := c.marker()
	return set && c.StateDir != ""
}

func (c *call) pinnedProfile() work.Profile {
	if c.launch != nil && c.launch.Settings.Profile != nil {
		return *c.launch.Settings.Profile
	}
	return c.config().Profile(c.Profile)
}

func (c *call) readOnlyCall() (agent.Reply, error) {
	if c.isPinned() {
		return c.decide(c.pinnedProfile()), nil
	}
	marker, _ := c.marker()
	profile, err := marker.Profile()
	if err != nil {
		return agent.Reply{}, stateDamaged.With()
	}
	if c.event.Action.Kind == work.DelegateAction && !c.session.TurnMarker().IsSet() {
		// Its child would start in the session's present mode, which lets it write.
		return c.deny(c.say(cannotDelegate)), nil
	}
	return c.decide(profile), nil
}

func (c *call) decide(profile work.Profile) agent.Reply {
	action := c.event.Action
	if profile.PlanDir != "" {
		profile.PlanDir = files.Resolve(profile.PlanDir)
		action.Paths = c.record().Paths
	}
	if decision := policy.Decide(profile, action); !decision.Allow {
		return c.deny(decision.Reason.In(c.config().Language()))
	}
	c.traceOnce(session.TraceEntry{Tool: action.Tool, Target: c.target()})
	return agent.Reply{}
}

func (c *call) subagentStart() error {
	c.traceOnce(session.TraceEntry{})
	if id := c.event.SubagentSession; id != "" {
		if err := session.Open(c.StateDir, c.Client.Name, id).Save(parentName, c.event.Session); err != nil {
			return cannotKeepState.With(err)
		}
	}
	turn := c.session.TurnMarker()
	if !turn.IsSet() {
		return c.session.MarkWorker(c.event.Subagent)
	}
	profile, err := turn.Profile()
	if err != nil {
		profile = work.Profile{Name: work.NoToolsProfile}
	}
	return c.session.SubagentMarker(c.event.Subagent).Set(profile, c.event.Turn)
}

// lock makes the turn read-only, and records the tree, so that the Stop can show that nothing changed.
func (c *call) lock(ctx context.Context, current Settings, reply *agent.Reply) error {
	profile := current.Config.Profile(current.Config.Ask.Profile)
	if current.Pinned {
		profile = c.pinnedProfile()
	}
	if err := c.session.TurnMarker().Set(profile, c.event.Turn); err != nil {
		return err
	}
	leave := leaveByPrompt
	switch {
	case current.Pinned:
		leave = leaveBySession
	case current.Config.Ask.Default:
		leave = leaveByPrefix
	}
	reply.Context = c.say(Contract)
	addNotice(reply, c.say(readOnlyTurn, profile.Name, leave))
	watch := c.watch(readOnlyWatch)
	if err := errors.Join(watch.Clear(), c.watchRoots(ctx, watch, current.Root)); err != nil {
		c.notChecked(reply, err)
	}
	return nil
}

// roots returns the project and, if the agent stands in another work tree, that too.
func (c *call) roots(project string) []string {
	if repo, found := git.Find(c.event.Dir); found && repo.Root != project {
		return []string{project, repo.Root}
	}
	return []string{project}
}
