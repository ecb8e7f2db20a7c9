package brief

import "slices"

// AsksForWork reports whether a request orders something done, or agrees to the agent's proposal.
func (b *Brief) AsksForWork() bool {
	return slices.ContainsFunc(flatten(b.prompts()), (*sentence).asksForWork)
}
