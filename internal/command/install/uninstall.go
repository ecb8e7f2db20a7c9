package install

import (
	"cmp"
	"context"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/text/locale"
)

var (
	stillInstalled = locale.T("onscope is still installed in the %s scope; `onscope uninstall --scope %[1]s` removes that.",
		"%s 範圍仍裝有 onscope；可用 `onscope uninstall --scope %[1]s` 移除。", "%s 范围仍装有 onscope；可用 `onscope uninstall --scope %[1]s` 移除。")
	sharedLine = locale.T("%s:%d also runs commands of your own, so it was left alone; take onscope out of that line by hand.",
		"%s:%d 也會執行你自己的指令，因此沒有更動；請手動從該行移除 onscope。", "%s:%d 也会运行你自己的命令，因此没有改动；请手动从该行移除 onscope。")
	othersMoved = locale.T("%s trusts hooks by their place in the file, so it will ask again about those that came after onscope's.",
		"%s 是依 hook 在檔案中的位置記錄信任，排在 onscope 之後的 hook 需要重新信任。", "%s 是按 hook 在文件中的位置记录信任，排在 onscope 之后的 hook 需要重新信任。")
)

// PlanUninstall works out every edit that takes the guard out of a scope, for the named clients or for all.
// Without a scope it takes the local installation or, if there is none, the project's.
func PlanUninstall(ctx context.Context, root string, scope agent.Scope, names []string) (*Plan, error) {
	leaving, err := named(names)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		leaving = clients.All()
	}
	sites := installedSites(placesAt(root))
	if scope != "" {
		if scope != agent.User && !worktreeAt(root).Exists() {
			// Outside git nothing sets the two scopes of borrowed files apart, so the user's word decides.
			sites = slices.DeleteFunc(sites, func(s site) bool { return s.Borrowed && slices.Contains(leaving, s.client) })
		}
		return planRemoval(ctx, root, scope, leaving, sites)
	}
	local, err := planRemoval(ctx, root, agent.Local, leaving, sites)
	if err != nil || len(local.changed()) > 0 {
		return local, err
	}
	return planRemoval(ctx, root, agent.Project, leaving, sites)
}

// remover is a plan for uninstall in the making.
type remover struct {
	*Plan
	tree worktree
	// staying are the installations that the plan leaves, whose files it must not touch.
	staying []site
}

func planRemoval(ctx context.Context, root string, scope agent.Scope, leaving []*agent.Client, installed []site) (*Plan, error) {
	r := remover{Plan: newPlan(root, scope), tree: worktreeAt(root)}
	r.removes = true
	r.staying = slices.DeleteFunc(slices.Clone(installed), func(s site) bool {
		return s.scope == scope && slices.Contains(leaving, s.client)
	})
	var paths []string
	for _, client := range leaving {
		s := siteOf(client, scope, r.places)
		if err := r.remove(ctx, s); err != nil {
			return nil, err
		}
		paths = append(paths, s.paths()...)
	}
	if !slices.ContainsFunc(r.staying, func(s site) bool { return s.scope == scope }) {
		paths = append(paths, configFile(scope, root))
		if err := r.removeCommon(ctx); err != nil {
			return nil, err
		}
	}
	for _, other := range agent.Scopes() {
		if slices.ContainsFunc(r.staying, func(s site) bool { return s.scope == other && slices.Contains(leaving, s.client) }) {
			r.Steps = append(r.Steps, stillInstalled.With(string(other)))
		}
	}
	return r.Plan, r.settleWithGit(paths)
}

func (r *remover) remove(ctx context.Context, s site) error {
	before := len(r.changed())
	for _, file := range s.written() {
		isTeams := r.Scope == agent.Local && file.role != hooksRole && r.tree.hasCommitted(ctx, file.path)
		if isTeams || r.isNeeded(file.path, agent.Scopes()...) {
			continue
		}
		if err := r.take(file.path, file.role, s.stripper(file)); err != nil {
			return err
		}
		if file.role == hooksRole {
			r.warnOfHooks(s)
		}
	}
	if len(r.changed()) > before {
		r.Clients = append(r.Clients, s.client)
	}
	return nil
}

func (r *remover) warnOfHooks(s site) {
	parsed, _, _ := s.settings()
	displaces := false
	for _, h := range s.hooks() {
		if h.shared {
			r.Warnings = append(r.Warnings, sharedLine.With(r.show(s.Settings), parsed.doc.Line(h.node)))
		}
		displaces = displaces || h.position[0] < len(h.groups.Children())-1 || h.position[1] < len(h.handlers.Children())-1
	}
	if displaces && parsed.client.Hooks.Dialect.TrustsByPosition {
		r.Warnings = append(r.Warnings, othersMoved.With(s.client.Title))
	}
}

// isNeeded reports whether a file also serves an installation that stays, in one of the scopes.
func (r *remover) isNeeded(path string, scopes ...agent.Scope) bool {
	return slices.ContainsFunc(r.staying, func(s site) bool {
		return slices.Contains(scopes, s.scope) && slices.ContainsFunc(s.paths(), func(other string) bool { return sameFile(path, other) })
	})
}

// removeCommon takes out what a scope's clients have in common, when the last of them goes.
func (r *remover) removeCommon(ctx context.Context) error {
	configErr := r.take(configFile(r.Scope, r.places.Root), configRole, withoutKeys)
	template := pullRequestTemplate(r.places.Root)
	isTeams := r.tree.hasCommitted(ctx, template) || slices.ContainsFunc(r.staying, func(s site) bool { return s.scope == agent.Project })
	if r.Scope != agent.Project && isTeams {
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
