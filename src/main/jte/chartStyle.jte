<%-- The series take Okabe and Ito's colours, which colour-blind readers can tell apart. --%>
<style>
@raw
:root { --context: #fff; --ink: #1b232c; --quiet: #586472; --rule: #d6dce3; --blue: #0072b2; --sky: #56b4e9; }
@media screen and (prefers-color-scheme: dark) {
  :root { --context: #1b2128; --ink: #e6ebf0; --quiet: #a2aebb; --rule: #3a4450; --blue: #3d9be0; --sky: #d9f0ff; }
}
.chart text { font: 12px system-ui, sans-serif; fill: var(--ink); }
.chart .title { font-size: 14px; font-weight: 600; }
.chart .quiet { font-size: 11px; fill: var(--quiet); }
.chart .end { text-anchor: end; }
.chart .middle { text-anchor: middle; }
.chart .context { fill: var(--context); }
.chart .rule { fill: var(--rule); }
.chart .part { stroke: var(--context); stroke-width: .6; }
.chart .s0 { fill: var(--blue); }
.chart .s1 { fill: #e69f00; }
.chart .s2 { fill: #cc79a7; }
.chart .s3 { fill: #009e73; }
.free { fill: var(--quiet); fill-opacity: .2; }
.chart .s4 { fill: #d55e00; }
.chart .s5 { fill: var(--sky); }
.chart .s6 { fill: #8a939c; }
.chart .unknown { fill: transparent; stroke: var(--quiet); stroke-width: .8; stroke-dasharray: 2 2; }
@endraw
</style>
