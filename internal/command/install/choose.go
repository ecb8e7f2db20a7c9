package install

import (
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
)

func named(names []string) (clients.List, error) {
	var found clients.List
	for _, name := range names {
		client, err := clients.All().Find(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(found, client) {
			found = append(found, client)
		}
	}
	return found, nil
}

// chooseSites refuses a client that was named and does not fit the scope, and skips one that was only detected.
func (in *installer) chooseSites(names []string) ([]wiring.Site, error) {
	wanted, err := named(names)
	if len(names) == 0 {
		wanted, err = in.detect()
	}
	var sites []wiring.Site
	for _, client := range wanted {
		site := in.siteFor(client)
		switch err = in.misfit(site); {
		case err == nil:
			sites = append(sites, site)
			in.Clients = append(in.Clients, client)
		case len(names) > 0:
			return nil, err
		default:
			in.Warnings = append(in.Warnings, skipped.With(client.Title, err))
		}
	}
	if len(sites) == 0 {
		return nil, err
	}
	if slices.ContainsFunc(sites, func(site wiring.Site) bool { return site.Folder != in.tree.Root }) {
		in.Steps = append(in.Steps, onlyHere.With(in.show(in.folder)))
	}
	return sites, nil
}

// siteFor chooses the folder from which a client that is started here will load the guard.
// A team's files go where init is run. One person's go to the root where they can, and then hold everywhere.
func (in *installer) siteFor(client *agent.Client) wiring.Site {
	atRoot := wiring.SiteAt(client, in.Scope, in.tree.Root)
	holdsEverywhere := atRoot.Inherited || atRoot.Settings == ""
	switch {
	case in.Scope == agent.User, atRoot.OnlyAtRoot:
		return atRoot
	case in.Scope == agent.Local && holdsEverywhere:
		return atRoot
	}
	return wiring.SiteAt(client, in.Scope, in.folder)
}

// detect returns the clients that can be guarded and are in use, and those that the scope has already.
func (in *installer) detect() (clients.List, error) {
	guardable := clients.With(agent.HasHooks)
	inUse := guardable.InUse(wiring.PlacesAt(in.folder))
	wanted := slices.DeleteFunc(clients.All(), func(client *agent.Client) bool {
		return !slices.Contains(inUse, client) && !in.isInstalledFor(client)
	})
	unused := slices.DeleteFunc(guardable.OnPath(), func(client *agent.Client) bool {
		return slices.Contains(wanted, client)
	})
	if len(wanted) == 0 && len(unused) > 0 {
		return nil, noneUsed.With(strings.Join(unused.Names(), ", "))
	}
	for _, client := range unused {
		in.Steps = append(in.Steps, neverUsed.With(client.Title, client.Name))
	}
	if len(wanted) == 0 {
		wanted = guardable[:1]
		in.Warnings = append(in.Warnings, noneSeen.With(wanted[0].Title))
	}
	return wanted, nil
}

func (in *installer) isInstalledFor(client *agent.Client) bool {
	isThis := func(site wiring.Site) bool { return site.Client == client && site.Scope == in.Scope }
	if slices.ContainsFunc(in.installed, isThis) {
		return true
	}
	// A client that had only the rules gains its hooks. A file that several read, such as AGENTS.md, names no client.
	site := in.siteFor(client)
	isShared := slices.ContainsFunc(clients.All(), func(other *agent.Client) bool {
		return other != client && wiring.SameFile(in.siteFor(other).Rules, site.Rules)
	})
	return site.HasRules() && !isShared
}

func (in *installer) misfit(site wiring.Site) error {
	if site.Main() == "" {
		return noSuchScope.With(site.Client.Title, string(site.Scope))
	}
	if slices.Contains(in.teamFiles, site.Main()) {
		return trackedMain.With(in.show(site.Main()), site.Client.Title)
	}
	return nil
}
