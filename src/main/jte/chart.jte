@import jobeff.report.html.Drawing
@param Drawing drawing
@param boolean alone
<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="group" aria-label="${drawing.title()}" viewBox="-6 -4 ${drawing.width() + 12} ${drawing.height() + 8}" width="${drawing.width() * 3 / 2 + 18}">
@if(alone)
@template.chartStyle()
<rect class="paper" x="-6" y="-4" width="100%" height="100%"></rect>
@endif
@for(Drawing.Mark shape : drawing.shapes())
@if(shape.box())
<rect x="${shape.x()}" y="${shape.y()}" width="${shape.width()}" height="${shape.height()}" class="${shape.style()}">@if(!shape.text().isEmpty())<title>${shape.text()}</title>@endif</rect>
@else
<text x="${shape.x()}" y="${shape.y()}" class="${shape.style()}" data-link="${alone ? null : shape.link()}">${shape.text()}@if(shape.whole() != null)<title>${shape.whole()}</title>@endif</text>
@endif
@endfor
</svg>
