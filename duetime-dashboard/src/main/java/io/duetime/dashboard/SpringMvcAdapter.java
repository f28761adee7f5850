package io.duetime.dashboard;

import io.duetime.dashboard.internal.Dashboard;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.security.Principal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.servlet.HandlerMapping;

/** Passes the requests below the dashboard's root to it, and writes its bytes past the host's views and converters. */
final class SpringMvcAdapter implements HttpRequestHandler {
    private final Dashboard dashboard;
    private final String lastSegment;

    SpringMvcAdapter(Dashboard dashboard, String root) {
        this.dashboard = dashboard;
        lastSegment = root.substring(root.lastIndexOf('/') + 1);
    }

    @Override
    public void handleRequest(HttpServletRequest servletRequest, HttpServletResponse servletResponse)
            throws IOException {
        Request request = new MvcRequest(servletRequest);
        // The page's addresses are relative, and so need the closing slash.
        boolean lacksSlash =
                request.path().equals("/") && !servletRequest.getRequestURI().endsWith("/");
        Response response = lacksSlash ? Response.redirect(lastSegment + "/") : dashboard.handle(request);
        servletResponse.setStatus(response.status());
        response.headers().forEach((name, value) -> {
            if (name.equals("Set-Cookie")) {
                servletResponse.addHeader(name, value);
            } else {
                servletResponse.setHeader(name, value);
            }
        });
        servletResponse.setContentLength(response.body().length);
        servletResponse.getOutputStream().write(response.body());
    }

    private record MvcRequest(HttpServletRequest request) implements Request {
        @Override
        public String method() {
            return request.getMethod();
        }

        @Override
        public String path() {
            return "/" + request.getAttribute(HandlerMapping.PATH_WITHIN_HANDLER_MAPPING_ATTRIBUTE);
        }

        @Override
        public @Nullable String query() {
            return request.getQueryString();
        }

        @Override
        public @Nullable String header(String name) {
            List<String> values = Collections.list(request.getHeaders(name));
            // HTTP/2 may send each cookie in a header of its own.
            return values.isEmpty() ? null : String.join(name.equals("Cookie") ? "; " : ", ", values);
        }

        /** Spring rebuilds a form that a filter has read already. */
        @Override
        public InputStream body() throws IOException {
            return new ServletServerHttpRequest(request).getBody();
        }

        @Override
        public String peer() {
            return request.getRemoteAddr();
        }

        @Override
        public boolean isSecure() {
            return request.isSecure();
        }

        @Override
        public @Nullable String hostUser() {
            Principal user = request.getUserPrincipal();
            return user == null ? null : user.getName();
        }

        @Override
        public @Nullable HostCsrf hostCsrf() {
            // By name, so that the class is loaded only where Spring Security is present.
            Object attribute = request.getAttribute("org.springframework.security.web.csrf.CsrfToken");
            if (attribute == null) {
                return null;
            }
            CsrfToken token = (CsrfToken) attribute;
            return new HostCsrf(token.getHeaderName(), token.getParameterName(), token.getToken());
        }
    }
}
