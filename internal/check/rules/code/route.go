package code

import (
	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
)

var (
	routeDoesNothing = locale.T("this route reports success and changes nothing", "這個路由回報成功，卻什麼都沒改", "这个路由报告成功，却什么都没改")
	routeIsFixed     = locale.T("this route always reports the same fixed figures", "這個路由永遠回報同一組固定數據", "这个路由永远报告同一组固定数据")
)

// findIdleRoutes finds a POST, PUT or DELETE that only replies that it worked.
func findIdleRoutes(s *delta.Side) []delta.Mark {
	return findRoutes(s, routeDoesNothing, func(route, _ string, reply value) bool {
		return reply == success && pattern.List("writing-route").Match(route) && !pattern.List("idle-by-nature").Match(route)
	})
}

// findFixedRoutes finds a route that replies with measurements that it never took.
func findFixedRoutes(s *delta.Side) []delta.Mark {
	return findRoutes(s, routeIsFixed, func(_, code string, reply value) bool {
		if reply == computed {
			return false
		}
		for _, field := range pattern.List("field-with-figure").FindAll(code) {
			if isNamedLikeMeasurement(field[1]) {
				return true
			}
		}
		return pattern.List("dependency-state").Match(code)
	})
}

// findRoutes judges each unnamed handler whose one statement is its reply.
func findRoutes(s *delta.Side, message locale.Text, isFault func(route, code string, reply value) bool) (marks []delta.Mark) {
	for _, handler := range s.Functions() {
		route := s.CodeLine(handler.Parent.Line)
		if handler.Name != "" || !s.InProduct(handler.Line) || !pattern.List("route").Match(route) {
			continue
		}
		b := readBody(s, handler)
		reply := b.result
		if len(b.work) == 1 && reply == nil {
			reply = b.work[0]
		} else if len(b.work) > 0 || reply == nil {
			continue
		}
		head := pattern.List("reply").Find(reply.In(s.Bare))
		if head != nil && isFault(route, reply.In(s.Code), b.classify(syntax.Span{Start: reply.Start + len(head[0]), End: reply.End})) {
			m := b.mark(handler.Parent.Line)
			m.Message = message.With()
			marks = append(marks, m)
		}
	}
	return marks
}
