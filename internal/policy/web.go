package policy

import (
	"net/url"
	"slices"
	"strings"

	"onscope/internal/text/locale"
)

func fetchObjection(domains, addresses []string) (cause locale.Message) {
	if len(addresses) == 0 {
		return noAddress.With()
	}
	for _, address := range addresses {
		host := hostOf(address)
		if host == "" || !slices.ContainsFunc(domains, func(domain string) bool { return covers(domain, host) }) {
			return unlistedHost.With(quoted(address))
		}
	}
	return cause
}

// hostOf returns the host of a web address, or "" if the client's URL parser might read another.
func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.User != nil {
		return ""
	}
	if parsed.Scheme != "http" && parsed.Scheme != "https" {
		return ""
	}
	// A browser's parser takes a backslash for a slash, and decodes the host.
	if strings.Contains(address, `\`) || strings.Contains(parsed.Host, "%") {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
}

// covers reports whether host is the domain or lies under it. "*.example.org" leaves out example.org itself.
func covers(domain, host string) bool {
	domain = strings.TrimSpace(domain)
	if !strings.Contains(domain, "://") {
		domain = "https://" + domain
	}
	domain, onlyBelow := strings.CutPrefix(hostOf(domain), "*.")
	if domain == "" {
		return false
	}
	if host == domain {
		return !onlyBelow
	}
	return strings.HasSuffix(host, "."+domain)
}
