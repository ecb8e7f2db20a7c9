package syntax

import (
	"strings"
	"sync"
)

// recentBytes is how much source one generation of recentTrees holds.
const recentBytes = 1 << 20

// recentTrees keeps the latest parses, since what a turn leaves is what the next one finds.
// In a scan, that spares about a quarter of the parsing.
var recentTrees treeCache

type treeKey struct {
	grammar *grammar
	text    string
}

// treeCache forgets its older half whenever the newer one is full.
type treeCache struct {
	mu           sync.Mutex
	newer, older map[treeKey]flatNodes
	bytes        int
}

// find returns nodes that are shared, and so must not be changed.
func (c *treeCache) find(key treeKey) (nodes flatNodes, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if nodes, found = c.newer[key]; !found {
		nodes, found = c.older[key]
	}
	return nodes, found
}

func (c *treeCache) keep(key treeKey, nodes flatNodes) {
	if len(key.text) > recentBytes {
		return
	}
	// A part would hold its whole file in memory.
	key.text = strings.Clone(key.text)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes += len(key.text); c.bytes > recentBytes || c.newer == nil {
		c.older = c.newer
		c.newer = map[treeKey]flatNodes{}
		c.bytes = len(key.text)
	}
	c.newer[key] = nodes
}
