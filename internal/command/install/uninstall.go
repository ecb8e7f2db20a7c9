package install

import (
	"cmp"
	"context"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
)

// PlanUninstall works out every edit that takes the guard out of a scope, for the named clients or for all.
// Without a scope it takes the local installation or, if there is none, the project's.
func PlanUninstall(ctx context.Context, folder string, scope agent.Scope, names []string) (*Plan, error) {
	leaving, err := named(names)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		leaving = clients.All()
	}
	sites := wiring.InstalledSites(folder)
	if scope != "" {
		if scope != agent.User && !wiring.WorktreeOf(folder).Exists() {
			// Outside git nothing sets the two scopes of borrowed files apart, so the user's word decides.
			sites = slices.DeleteFunc(sites, func(s wiring.Site) bool {
				return s.Borrowed && slices.Contains(leaving, s.Client)
			})
		}
		return planRemoval(ctx, folder, scope, leaving, sites)
	}
	local, err := planRemoval(ctx, folder, agent.Local, leaving, sites)
	if err != nil || len(local.changed()) > 0 {
		return local, err
	}
	return planRemoval(ctx, folder, agent.Project, leaving, sites)
}

// remover is a plan for uninstall in the making.
type remover struct {
	*Plan
	// staying are the installations that the plan leaves, whose files it must not touch.
	staying []wiring.Site
}

func planRemoval(
	ctx context.Context, folder string, scope agent.Scope, leaving clients.List, installed []wiring.Site,
) (*Plan, error) {
	r := remover{Plan: newPlan(folder, scope), staying: slices.Clone(installed)}
	r.removes = true
	sites := r.chooseSites(leaving)
	var paths []string
	for _, s := range sites {
		if err := r.remove(ctx, s); err != nil {
			return nil, err
		}
		paths = append(paths, s.Paths()...)
	}
	sharesConfig := func(s wiring.Site) bool { return s.Scope == scope && r.readsConfig(s) }
	if !slices.ContainsFunc(r.staying, sharesConfig) {
		paths = append(paths, r.configFile(scope))
		if err := r.removeCommon(ctx); err != nil {
			return nil, err
		}
	}
	for _, other := range agent.Scopes() {
		stays := func(s wiring.Site) bool { return s.Scope == other && slices.Contains(leaving, s.Client) }
		if slices.ContainsFunc(r.staying, stays) {
			r.Steps = append(r.Steps, stillInstalled.With(string(other)))
		}
	}
	return r.Plan, r.settleWithGit(paths)
}

// chooseSites takes the leaving clients' sites out of those that stay. In a monorepo the team's installations of
// different folders are apart, so only the nearest folder that has one is touched.
func (r *remover) chooseSites(leaving clients.List) (sites []wiring.Site) {
	if r.Scope == agent.Project {
		r.folder = r.tree.Root
		for _, s := range r.staying {
			if s.Scope == r.Scope && slices.Contains(leaving, s.Client) && len(s.Folder) > len(r.folder) {
				r.folder = s.Folder
			}
		}
	}
	for _, client := range leaving {
		leaves := func(s wiring.Site) bool { return s.Client == client && s.Scope == r.Scope && r.readsConfig(s) }
		at := slices.IndexFunc(r.staying, leaves)
		if at < 0 {
			// Its hooks may be gone, and its other files still there.
			sites = append(sites, wiring.SiteAt(client, r.Scope, r.configFolder(r.Scope)))
			continue
		}
		sites = append(sites, r.staying[at])
		r.staying = slices.Delete(r.staying, at, at+1)
	}
	return sites
}

// readsConfig reports whether a site of the plan's scope has the plan's config file as its own.
func (r *remover) readsConfig(s wiring.Site) bool {
	return r.Scope != agent.Project || s.Folder == r.folder
}

func (r *remover) remove(ctx context.Context, s wiring.Site) error {
	before := len(r.changed())
	for _, file := range s.Written() {
		isTeams := r.Scope == agent.Local && file.Role != wiring.HooksRole && r.tree.hasCommitted(ctx, file.Path)
		if isTeams || r.isNeeded(file.Path, agent.Scopes()...) {
			continue
		}
		if err := r.take(file.Path, file.Role, stripper(s, file)); err != nil {
			return err
		}
		if file.Role == wiring.HooksRole {
			r.Warnings = append(r.Warnings, s.RemovalWarnings()...)
		}
	}
	if len(r.changed()) > before {
		r.Clients = append(r.Clients, s.Client)
	}
	return nil
}

// isNeeded reports whether a file also serves an installation that stays, in one of the scopes.
func (r *remover) isNeeded(path string, scopes ...agent.Scope) bool {
	return slices.ContainsFunc(r.staying, func(s wiring.Site) bool {
		isThis := func(other string) bool { return wiring.SameFile(path, other) }
		return slices.Contains(scopes, s.Scope) && slices.ContainsFunc(s.Paths(), isThis)
	})
}

// removeCommon takes out what a scope's clients have in common, when the last of them goes.
func (r *remover) removeCommon(ctx context.Context) error {
	configErr := r.take(r.configFile(r.Scope), configRole, withoutKeys)
	template := pullRequestTemplate(r.tree.Root)
	isTeams := r.Scope != agent.Project && r.tree.hasCommitted(ctx, template)
	if isTeams || slices.ContainsFunc(r.staying, func(s wiring.Site) bool { return s.Scope == agent.Project }) {
		return configErr
	}
	return cmp.Or(configErr, r.take(template, pullRequestRole, stripBlock(template)))
}

// settleWithGit stops hiding the paths from git, but for those that a local installation still uses.
func (r *remover) settleWithGit(paths []string) error {
	stillLocal := func(path string) bool { return r.isNeeded(path, agent.Local) }
	switch r.Scope {
	case agent.Local:
		return r.exclude(nil, slices.DeleteFunc(paths, stillLocal))
	case agent.Project:
		return r.exclude(slices.DeleteFunc(paths, func(path string) bool { return !stillLocal(path) }), nil)
	}
	return nil
}
