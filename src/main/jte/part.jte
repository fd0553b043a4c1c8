@import jobeff.report.Block
@import jobeff.report.html.Drawing
@import jobeff.report.html.WebPage
@import jobeff.report.html.HtmlTable
@param Object part
@if(part instanceof Drawing drawing)
<div class="box picture">@template.chart(drawing, false)</div>
@elseif(part instanceof HtmlTable sheet)
@template.sheet(sheet)
@elseif(part instanceof Block.Heading heading)
<h2>${WebPage.sentence(heading.text())}</h2>
@elseif(part instanceof Block.Lines lines)
<div class="lines">@for(String sentence : lines.sentences())<p>${WebPage.sentence(sentence)}</p>@endfor</div>
@elseif(part instanceof Block.Bullets bullets && !bullets.items().isEmpty())
<ul>@for(String item : bullets.items())<li>${WebPage.sentence(item)}</li>@endfor</ul>
@elseif(part instanceof Block.Code code && !code.lines().isEmpty())
<pre>${code.lines().stream().map(jobeff.report.Human::printable).collect(java.util.stream.Collectors.joining("\n"))}</pre>
@elseif(part instanceof Block.Tip tip)
<section class="box"><h3>${WebPage.sentence(tip.title())}</h3>
@template.part(tip.figures())
@template.part(new Block.Code(tip.lines()))
@template.part(new Block.Bullets(tip.remarks()))
</section>
@elseif(part instanceof Block.Aligned aligned && !aligned.rows().isEmpty())
<div class="aligned" role="table" style="--columns: ${aligned.sides().length() - 1}">@for(var row : aligned.rows())<div role="row">@for(int column = 0; column < row.size(); column++)<span role="cell" class="side-${aligned.sides().charAt(column)} ${WebPage.style(row.get(column).tone())}">${WebPage.sentence(row.get(column).text())}</span> @endfor</div>@endfor</div>
@elseif(part instanceof Block.Card card)
<dl class="card">@for(Block.Item item : card.items())<dt>${WebPage.sentence(item.label())}</dt><dd class="${WebPage.style(item.tone())}">${WebPage.sentence(item.value())}</dd>@endfor</dl>
@elseif(part instanceof Block.Headline headline)
<dl class="headline">@for(Block.Item item : headline.items())<div><dt>${item.label()}</dt><dd class="${WebPage.style(item.tone())}" data-key="${item.key()}" data-value="${WebPage.exact(item)}" style="--letters: ${item.value().length()}">${item.value()}</dd></div>@endfor</dl>
@endif
