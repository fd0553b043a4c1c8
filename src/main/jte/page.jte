@import jobeff.report.Block
@import jobeff.report.html.WebPage
@param WebPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${page.title()}</title>
@template.chartStyle()
@template.pageStyle()
</head>
<body>
<header><h1>${page.title()}</h1>@if(!page.subtitle().isEmpty())<p>${WebPage.sentence(page.subtitle())}</p>@endif</header>
<main>
<p id="missing" class="box warnings" hidden>The part that this link names is not on this page, so here is the whole.</p>
@if(!page.warnings().isEmpty())
<details class="box warnings" open><summary>${jobeff.report.Human.count(page.warnings().size(), "warning")}</summary>@template.part(new Block.Bullets(page.warnings()))</details>
@endif
@template.bands(page.groups())
@if(page.leftOut() > 0)
<p class="remark">${page.leftOut()} more parts left out to keep this page small; the same command without --output shows them.</p>
@endif
@if(page.rest() != null)
<div id="rest" hidden><p>The page leaves out workloads that have nothing to change, and those past its limit. For a user's advice, run:</p>
<pre data-blank="--user=USER">${jobeff.report.Human.printable(page.rest().oneUser())}</pre>
<p>For a job's name or id, run:</p>
<pre data-blank="--workload=NAME">${jobeff.report.Human.printable(page.rest().oneName())}</pre></div>
@endif
</main>
<article></article>
@for(String part : page.parts())
$unsafe{part}
@endfor
@template.script()
</body>
</html>
